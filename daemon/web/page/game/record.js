// What follows from a game's JSON, and how it is put in words.
import { usesMarks } from "../../report/board.js";
import { t } from "../common/words.js";

/** @typedef {import("./types.js").Colour} Colour */
/** @typedef {import("./types.js").GameRecord} GameRecord */
/** @typedef {import("./types.js").LiveGame} LiveGame */

/** @param {GameRecord} game @returns {game is LiveGame} */
export const isLive = (game) => game.result === "*";

/** @param {number} ply From 0. @returns {Colour} */
export const colourAt = (ply) => ply % 2 ? "white" : "black";

/** "X" or "Black". @param {{rule: string}} game @param {Colour} colour */
export const sideName = (game, colour) => t(`${usesMarks(game) ? "mark" : "stone"}.${colour}`);

/** @param {GameRecord} game */
export const sideNames = (game) =>
    ({ black: sideName(game, "black"), white: sideName(game, "white") });

/** @param {GameRecord} game @param {string} name @returns {Colour} */
export const colourOf = (game, name) => game.black === name ? "black" : "white";

/** @param {GameRecord} game @param {string} name */
export const opponentOf = (game, name) => game.black === name ? game.white : game.black;

/** @param {GameRecord} game */
export const winnerOf = (game) => ({ "1-0": game.black, "0-1": game.white })[game.result] ?? null;

/** @param {{tournament: string, match: number}} a @param {{tournament: string, match: number}} b */
export const sameMatch = (a, b) => a.tournament === b.tournament && a.match === b.match;

/** @param {GameRecord} game */
export function resultText(game) {
    const name = winnerOf(game);
    if (name !== null) return t("result.won", { name });
    return t(game.result === "0-0" ? "result.both-lost" : "result.draw");
}

/** @param {GameRecord} game */
export function reasonText(game) {
    const winner = winnerOf(game);
    const loser = winner === null ? t("result.both") : opponentOf(game, winner);
    return t(`ended-by.${game.reason}`, { loser });
}

/** Why a match's score does not tell its result, or "".
 * @param {import("./types.js").Match} match */
export function endingText({ ending, players }) {
    if (ending === null || ending === "closed") return "";
    const side = ["first-defaulted", "second-defaulted"].indexOf(ending);
    return side < 0 ? t(`ending.${ending}`) : t("ending.defaulted", { name: players[side] });
}

/** A move, for a screen reader. @param {GameRecord} game @param {number} ply From 0. */
export function moveText(game, ply) {
    const point = game.moves[ply];
    const side = sideName(game, colourAt(ply));
    return t(point === "pass" ? "move.pass" : "move.at", { side, point });
}

/** Such as "Round 2 · Board 5". @param {{round: number, board: number | null}} match */
export const placeText = ({ round, board }) =>
    [t("round", { round }), board && t("board", { board })].filter(Boolean).join(" · ");

/** The criteria after the points. Two players' match is its own tie-break.
 * @param {string[]} rankBy @param {number} players */
export const tieBreaks = (rankBy, players) =>
    players > 2 ? rankBy.filter((each) => each !== "points") : [];

/** Such as "Game 3 · Best of 9". @param {LiveGame} game */
export function progressText({ game, standing }) {
    const length = standing.games ? t("count.games", { count: standing.games })
        : standing.best_of && t("match.best-of", { count: standing.best_of });
    return [t("game", { game }), length].filter(Boolean).join(" · ");
}

/** The spectator's page for a tournament, a match or a game.
 * @param {string} tournament @param {number} [match] @param {number} [game] */
export function watchLink(tournament, match, game) {
    const query = new URLSearchParams({ tournament });
    if (match) query.set("match", String(match));
    if (game) query.set("game", String(game));
    return `./#${query}`;
}
