// The line on each open match that says who is ready and whose turn it is. It changes at every
// move, so it is rewritten in place and the buttons around it stay.
import { setText } from "../../../report/dom.js";
import { t } from "../../common/words.js";

/** @typedef {import("../types.js").LiveGame} LiveGame */
/** @typedef {import("../types.js").Match} Match */
/** @typedef {{tournament: string, state: string, started: boolean, matches: Match[]}} Shown */

/** @type {Map<string, LiveGame>} */
const games = new Map();
/** @type {Shown | null} */
let shown = null;
/** @type {ParentNode} */
let cards = document;

/** @param {{tournament: string, match: number, game: number}} game */
const keyOf = ({ tournament, match, game }) => JSON.stringify([tournament, match, game]);

/** @param {LiveGame | undefined} game */
const stageOf = (game) => String([game?.started, game?.players.map(({ ready }) => ready)]);

/** @param {Match} match @param {NonNullable<Match["live"]>} live */
function readiness({ players }, { ready, ready_ms }) {
    const names = players.filter((_, side) => !ready[side]).join(", ");
    const deadline = ready_ms !== null && t("live.deadline", { count: Math.ceil(ready_ms / 6e4) });
    return [t("live.waiting", { names }), deadline].filter(Boolean).join(" · ");
}

/** @param {Match} match @param {Shown} round */
function lineOf(match, { tournament, state, started }) {
    const { live } = match;
    if (!started) return t("live.later");
    if (match.on_paper) return t("live.paper");
    if (!live) return t(state === "paused" ? "state.paused" : "live.later");
    if (!live.started) return readiness(match, live);
    const game = games.get(keyOf({ tournament, match: match.match, game: live.game }));
    if (!game?.turn) return t("game", { game: live.game });
    return t("live.turn", { game: live.game, move: game.moves.length + 1, name: game.turn });
}

function rewrite() {
    for (const match of shown?.matches ?? []) {
        const line = cards.querySelector(`[data-live="${match.match}"]`);
        if (!line || !shown) continue;
        setText(line, lineOf(match, shown));
        line.classList.toggle("awaited", Number.isFinite(match.live?.ready_ms));
    }
}

/** @param {ParentNode} holder @param {Shown} round The one on the screen. */
export function followRound(holder, round) {
    cards = holder;
    shown = round;
    rewrite();
}

/** @param {LiveGame} game @returns {boolean} Whether more than a move has happened. */
export function noteGame(game) {
    const before = stageOf(games.get(keyOf(game)));
    games.set(keyOf(game), game);
    rewrite();
    return before !== stageOf(game);
}

/** @param {LiveGame[]} all */
export function noteGames(all) {
    games.clear();
    for (const game of all) games.set(keyOf(game), game);
}

/** @param {LiveGame} game */
export const forgetGame = (game) => games.delete(keyOf(game));
