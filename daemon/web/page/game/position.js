// Puts a game on a board.
import { Board, parsePoint } from "../../report/board.js";
import { t } from "../common/words.js";
import { isLive, moveText, usesMarks } from "./facts.js";
import { winningLine } from "./line.js";

/** @typedef {import("../../report/board.js").Marker} Marker */
/** @typedef {import("../../report/board.js").Point} Point */
/** @typedef {import("./types.js").GameRecord} GameRecord */

/** @param {string} name Not "pass". */
export const pointOf = (name) => /** @type {Point} */ (parsePoint(name));

/** @param {GameRecord} game */
export const boardFor = (game) => new Board({ size: game.size, marks: usesMarks(game) });

/** Fouls, and fifth moves on offer. @param {GameRecord} game @returns {Marker[]} */
function liveMarkers(game) {
    if (!isLive(game)) return [];
    const offered = game.step?.keep ? game.proposed : [];
    return [
        ...game.fouls.map((name) => ({ point: pointOf(name), label: "×", kind: "foul" })),
        ...offered.map((name) =>
            /** @type {Marker} */ ({ point: pointOf(name), ghost: "black", kind: "offered" })),
    ];
}

/**
 * @param {Board} board
 * @param {GameRecord} game
 * @param {{ply?: number, numbers?: boolean, markers?: Marker[]}} options By default, all the moves.
 */
export function showGame(board, game, { ply = game.moves.length, numbers, markers = [] } = {}) {
    const atEnd = ply === game.moves.length;
    board.show({
        moves: game.moves.slice(0, ply).map(parsePoint),
        numbers,
        line: atEnd ? winningLine(game) : null,
        markers: [...(atEnd ? liveMarkers(game) : []), ...markers],
    });
    const label = t(ply ? "board.last" : "board.empty",
        { size: game.size, move: ply ? moveText(game, ply - 1) : "" });
    board.element.setAttribute("aria-label", label);
}
