// The organiser's page: fetches what the route needs, and again whenever the daemon has news.
import { OUT_OF_REACH, request, statusOf, throttled, tournamentPath } from "../common/api.js";
import { byId, el } from "../common/dom.js";
import { EventStream } from "../common/events.js";
import { startHeader } from "../common/header.js";
import { loadWords, onLanguage, t } from "../common/words.js";
import { causeOf, onChange, query } from "./commands.js";
import { forgetGame, noteGame, noteGames } from "./live.js";
import { needsPhones } from "./next-step.js";
import { showNotes } from "./notes.js";
import { fillPrintout } from "./print.js";
import { part, show } from "./redraw.js";
import { go, route } from "./route.js";
import { setupScreen } from "./setup.js";
import { topBar, unreachableNotice } from "./top-bar.js";
import { currentTab, tournamentScreen } from "./tournament.js";

/** @typedef {{overview: import("./types.js").Overview, engines: string[],
 *     event: import("./types.js").Event | null}} State */

const REFRESH_MS = 1000;
const IDLE_REFRESH_MS = 30_000; // for the minutes that the absent have left

await loadWords("common", "organise");

/** @type {State | null} */
let state = null;
let lastAsked = 0, lastAnswered = 0;

/** @param {string} name */
async function fetchEvent(name) {
    // A QR code for everyone costs the daemon time, and only the players' tab shows them.
    const kept = state?.event?.tournament.tournament === name && currentTab() !== "players"
        ? state.event.links : null;
    const [tournament, links, report] = await Promise.all([
        query("status", { tournament: name }), kept ?? query("links", { tournament: name }),
        request(tournamentPath(name)),
    ]);
    return { tournament, links, report };
}

/** @returns {Promise<State>} */
async function fetchState() {
    /** @type {import("./types.js").Overview} */
    const overview = await query("status");
    const name = overview.tournaments.find((each) => each.tournament === route().t)?.tournament;
    if (name) return { overview, engines: [], event: await fetchEvent(name) };
    return { overview, engines: (await query("engines")).engines, event: null };
}

/** @param {HTMLElement} screen */
function showScreen(screen) {
    if (screen.isConnected) return;
    const isFirst = !byId("main").firstChild;
    byId("main").replaceChildren(screen);
    if (isFirst) return;
    byId("main").focus({ preventScroll: true });
    scrollTo(0, 0);
}

function draw() {
    if (!state) return;
    const { overview, engines, event } = state;
    const name = event?.tournament.tournament;
    document.title = `${name ?? t("setup.title")} · gomokud`;
    const wantsPhones = !event || needsPhones(event.tournament);
    show(byId("unreachable"), [wantsPhones && unreachableNotice(overview)]);
    show(byId("top-bar"), [topBar(overview, name)]);
    showScreen(event ? tournamentScreen(event) : setupScreen(overview, engines));
    showNotes(name);
}

/** @param {unknown} error */
function showFailure(error) {
    const locked = [401, 403].includes(statusOf(error));
    state = null;
    show(byId("top-bar"), []);
    show(byId("main"), [part(String(error), () => el("div", { class: "card stack", role: "alert" },
        el("h1", {}, t(locked ? "locked.title" : "error.title")),
        el("p", {}, locked ? t("locked.how") : causeOf(error)),
        locked && el("code", {}, "gomokud ctl link")))]);
}

/** The bare link leads to the newest unfinished tournament. @param {State} fresh */
function pickTournament({ overview }) {
    const open = overview.tournaments.filter((each) => each.state !== "finished").at(-1);
    go(open ? { t: open.tournament } : { new: "" }, { replace: true });
}

async function refresh() {
    const turn = ++lastAsked;
    try {
        const fresh = await fetchState();
        if (turn < lastAnswered) return;
        lastAnswered = turn;
        if (!location.search) pickTournament(fresh);
        else state = fresh;
        draw();
    } catch (error) {
        // The stream refetches once it is back, and until then the screen stays as it is.
        if ([...OUT_OF_REACH, 429].includes(statusOf(error))) stream.lost();
        else showFailure(error);
    }
}

const refreshSoon = throttled(refresh, REFRESH_MS);

/** @param {import("./types.js").LiveGame} game */
function onGameOver(game) {
    forgetGame(game);
    refreshSoon();
}

const stream = new EventStream({
    live(games) {
        noteGames(games);
        refreshSoon();
    },
    game: (game) => noteGame(game) && refreshSoon(),
    gone: onGameOver,
    result: onGameOver,
    tournament: refreshSoon,
});

startHeader();
onChange(refresh);
onLanguage(() => state ? draw() : refresh());
addEventListener("popstate", () => {
    if (state?.event?.tournament.tournament === route().t && route().t) draw();
    refresh();
});
addEventListener("beforeprint", () => fillPrintout(state?.event ?? null, currentTab()));
setInterval(refreshSoon, IDLE_REFRESH_MS);
stream.follow();
refresh();
