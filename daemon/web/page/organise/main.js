// The organiser's page: fetches what the route needs, and again whenever the daemon has news.
import { byId, el, fill, last } from "../../report/dom.js";
import { ApiError, OUT_OF_REACH, request, requestReport, statusOf, throttled }
    from "../common/api.js";
import { EventStream } from "../common/events.js";
import { startHeader } from "../common/header.js";
import { seasonPath } from "../common/season.js";
import { loadWords, onLanguage, t } from "../common/words.js";
import { causeOf, onChange, query } from "./commands.js";
import { showNotes } from "./notes.js";
import { fillPrintout } from "./print.js";
import { part, show } from "./redraw.js";
import { registerScreen } from "./register.js";
import { go, route, tabOf } from "./route.js";
import { seasonScreen } from "./season.js";
import { alertsNotice, showTopBar, unreachableNotice } from "./top-bar.js";
import { offerSeasons } from "./setup/fields.js";
import { setupScreen } from "./setup/setup.js";
import { undo } from "./tournament/endings.js";
import { forgetGame, noteGame, noteGames } from "./tournament/live.js";
import { needsPhones } from "./tournament/next-step.js";
import { tournamentScreen } from "./tournament/tournament.js";

/** @typedef {import("./types.js").Event} Event */
/** @typedef {import("./types.js").Summary} Summary */
/** @typedef {import("./types.js").Tournament} Tournament */
/** @typedef {{overview: import("./types.js").Overview, engines: string[],
 *     event: import("./types.js").Event | null, members?: import("./types.js").Member[],
 *     season?: import("../common/season.js").Season}} State */

const REFRESH_MS = 1000;
const IDLE_REFRESH_MS = 30000; // for the minutes that the absent have left

/** @type {State | null} */
let state = null;
let lastAsked = 0, lastAnswered = 0;
/** @type {EventStream} */
let stream;

/** With the round that is being played, and the one that is looked at.
 * @param {Summary} summary @returns {Promise<Tournament>} */
async function fetchStatus({ tournament, round }) {
    /** @type {Tournament} */
    const status = await query("status", { tournament, round: round || 1 });
    for (const wanted of [status.round, Number(route().round)]) {
        const isThere = status.rounds.some((each) => each.round === wanted);
        if (!isThere && Number.isInteger(wanted) && wanted >= 1 && wanted <= status.last_round)
            status.rounds.push(...(await query("status", { tournament, round: wanted })).rounds);
    }
    return status;
}

/** Only what its tab needs, since a large tournament's links and report are a lot of work.
 * @param {Summary} summary @param {Event | null | undefined} before @returns {Promise<Event>} */
async function fetchEvent(summary, before) {
    const name = summary.tournament, tab = tabOf(summary);
    const kept = before?.tournament.tournament === name ? before : null;
    const needsReport = ["standings", "bracket"].includes(tab) || summary.state === "finished"
        || summary.format === "ladder";
    const [tournament, links, report] = await Promise.all([
        fetchStatus(summary),
        tab === "players" ? query("links", { tournament: name }) : kept?.links,
        needsReport ? requestReport(name) : null,
    ]);
    return { tournament, links, report };
}

/** @returns {Promise<State>} */
async function fetchState() {
    /** @type {import("./types.js").Overview} */
    const overview = await query("status");
    const season = overview.seasons?.find((each) => each === route().season);
    if (season)
        return { overview, engines: [], event: null, season: await request(seasonPath(season)) };
    if ("register" in route())
        return { overview, engines: [], event: null, members: (await query("players")).players };
    const summary = [...overview.tournaments, ...overview.challenges ?? []]
        .find((each) => each.tournament === route().t);
    if (summary) return { overview, engines: [], event: await fetchEvent(summary, state?.event) };
    return { overview, engines: (await query("engines")).engines, event: null };
}

/** @param {HTMLElement} screen */
function showScreen(screen) {
    if (screen.isConnected) return;
    const isFirst = !byId("main").firstChild;
    fill(byId("main"), screen);
    if (isFirst) return;
    byId("main").focus({ preventScroll: true });
    scrollTo(0, 0);
}

function draw() {
    if (!state) return;
    const { overview, engines, event, season, members } = state;
    const name = event?.tournament.tournament;
    const title = name ?? season?.season ?? t(members ? "register" : "setup.title");
    document.title = `${title} · gomokud`;
    const wantsPhones = event ? needsPhones(event.tournament) : !season;
    show(byId("warnings"), [alertsNotice(overview), wantsPhones && unreachableNotice(overview)]);
    showTopBar(overview, name, season?.season, Boolean(members));
    offerSeasons(overview.seasons ?? []);
    if (season) showScreen(seasonScreen(season, overview));
    else if (members) showScreen(registerScreen(members));
    else showScreen(event ? tournamentScreen(event) : setupScreen(overview, engines));
    showNotes(event?.tournament, () => name && undo(name));
}

/** @param {unknown} error */
function showFailure(error) {
    const locked = [401, 403].includes(statusOf(error));
    const cause = (/** @type {ApiError} */ it) => locked ? t("locked.how") : causeOf(it);
    state = null;
    show(byId("top-bar"), []);
    show(byId("main"), [part(String(error), () => el("div", { class: "card stack", role: "alert" },
        el("h1", {}, t(locked ? "locked.title" : "error.title")),
        el("p", {}, error instanceof ApiError ? cause(error) : String(error)),
        locked && el("code", {}, "gomokud ctl link")))]);
}

/** The new name of the tournament on the screen: one that was not listed has taken its place.
 * @param {State} fresh */
function newName({ overview }) {
    const names = state?.overview.tournaments.map((each) => each.tournament) ?? [];
    const successor = overview.tournaments[names.indexOf(route().t ?? "")]?.tournament;
    return successor && !names.includes(successor) ? successor : null;
}

/** The bare link, and that of a deleted tournament, lead to the newest unfinished one.
 * @param {State} fresh */
function pickTournament(fresh) {
    const open = last(fresh.overview.tournaments.filter((each) => each.state !== "finished"));
    const renamed = newName(fresh), other = open ? { t: open.tournament } : { new: "" };
    go(renamed ? { ...route(), t: renamed } : other, { replace: true });
    return refresh();
}

/** @returns {Promise<void>} */
async function refresh() {
    const turn = ++lastAsked, place = location.search;
    try {
        const fresh = await fetchState();
        if (turn < lastAnswered || place !== location.search) return;
        lastAnswered = turn;
        if (!place || (route().t && !fresh.event) || (route().season && !fresh.season)) {
            await pickTournament(fresh);
            return;
        }
        state = fresh;
        draw();
    } catch (error) {
        // The stream refetches once it is back, and until then the screen stays as it is.
        if (error instanceof ApiError && [...OUT_OF_REACH, 429].includes(error.status))
            stream.lost();
        else if (statusOf(error) === 404 && state) refreshSoon(); // it has just lost its name
        else showFailure(error);
    }
}

const refreshSoon = throttled(refresh, REFRESH_MS);

/** @param {import("./types.js").LiveGame} game */
function onGameOver(game) {
    forgetGame(game);
    refreshSoon();
}

function start() {
    stream = new EventStream({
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
    addEventListener("beforeprint", () => fillPrintout(state?.event ?? null));
    setInterval(refreshSoon, IDLE_REFRESH_MS);
    stream.follow();
    refresh();
}

loadWords("common", "organise").then(start);
