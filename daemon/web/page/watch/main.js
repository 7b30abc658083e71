// The spectator's page. The address's fragment names the view, so each has a link of its own:
// #tournament=NAME, then &match=N, then &game=N; or #season=NAME.
import { byId, fill } from "../../report/dom.js";
import { request, statusOf, throttled, tournamentPath } from "../common/api.js";
import { EventStream } from "../common/events.js";
import { startHeader } from "../common/header.js";
import { loadWords, onLanguage } from "../common/words.js";
import { homeView } from "./home.js";
import { MatchView } from "./match.js";
import { seasonView } from "./season.js";
import { tournamentView } from "./tournament.js";
import { showMissing } from "./view.js";

/** @typedef {import("../game/types.js").LiveGame} LiveGame */

const REFETCH_MS = 2000;

/** @type {Map<string, LiveGame>} */
const live = new Map();
/** Those of paused tournaments, which have left their tables. @type {LiveGame[]} */
let paused = [];
/** @type {string | null} */
let followed = null;
/** @type {import("./view.js").View} */
let view;
let viewName = "";

/** @param {import("./tiles.js").GameName} name */
const keyOf = ({ tournament, match, game }) => `${match} ${game} ${tournament}`;

/** A game whose pairing has been taken back is about to leave. @param {LiveGame} game */
const isPaired = (game) => game.standing !== null;

/** @param {LiveGame} game */
function keep(game) {
    game.receivedAt = performance.now();
    live.set(keyOf(game), game);
}

function showGames() {
    view.games.reset([...paused.filter((game) => !live.has(keyOf(game))), ...live.values()]
        .filter((game) => followed === null || game.tournament === followed));
}

/** @param {import("./view.js").Listed[]} tournaments @returns {Promise<LiveGame[]>} */
async function fetchPaused(tournaments) {
    const lists = await Promise.all(tournaments.filter(({ state }) => state === "paused")
        .map(({ tournament }) => request(`${tournamentPath(tournament)}/paused`)));
    return lists.flat();
}

async function fetchView() {
    const asked = view;
    try {
        const games = await fetchPaused(await asked.fetch());
        if (asked !== view || games.length + paused.length === 0) return;
        paused = games;
        showGames();
    } catch (error) {
        if ([400, 404].includes(statusOf(error))) showMissing(asked.element);
        else stream.lost();
    }
}

const refetch = throttled(fetchView, REFETCH_MS);
const stream = new EventStream({
    live(/** @type {LiveGame[]} */ games) {
        live.clear();
        games.filter(isPaired).forEach(keep);
        showGames();
        refetch();
    },
    game(game) {
        if (!isPaired(game)) return;
        keep(game);
        view.games.show(game);
    },
    result(game) {
        live.delete(keyOf(game));
        view.games.show(game);
    },
    gone(name) {
        live.delete(keyOf(name));
        view.games.leave(name);
        refetch();
    },
    tournament: refetch,
});

/** @param {string | null} tournament @param {number} match @param {string | null} season */
function open(tournament, match, season) {
    if (tournament === null) view = season ? seasonView(season) : homeView();
    else view = match ? new MatchView(tournament, match) : tournamentView(tournament);
    fill(byId("main"), view.element);
    followed = tournament;
    showGames();
    stream.follow(tournament);
    fetchView();
}

/** @param {boolean} mustReopen */
function route(mustReopen) {
    const query = new URLSearchParams(location.hash.slice(1));
    const tournament = query.get("tournament"), match = Number(query.get("match")) || 0;
    const name = JSON.stringify([tournament, match, query.get("season")]);
    if (mustReopen || name !== viewName) open(tournament, match, query.get("season"));
    if (!mustReopen && name !== viewName) {
        byId("main").focus({ preventScroll: true });
        scrollTo(0, 0);
    }
    viewName = name;
    if (view instanceof MatchView) view.turnTo(Number(query.get("game")) || 0);
}

loadWords("common", "game", "watch").then(() => {
    startHeader();
    onLanguage(() => route(true));
    addEventListener("hashchange", () => route(false));
    addEventListener("keydown", (event) => view instanceof MatchView && view.press(event));
    route(true);
});
