// Puts a game on a board, with the line that won it. The daemon has already judged the game.
import { Board, parsePoint, pointName, usesMarks } from "../../report/board.js";
import { last } from "../../report/dom.js";
import { t } from "../common/words.js";
import { isLive, moveText } from "./record.js";

/** @typedef {import("../../report/board.js").Point} Point */
/** @typedef {import("./types.js").GameRecord} GameRecord */
/** @typedef {import("../../report/board.js").Marker} Marker */

/** @typedef {{ends: [Point, Point], length: number, blocked: boolean, open: boolean}} Row */

const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

/** @type {Record<string, (row: Row, byBlack: boolean) => boolean>} */
const WINS = {
    "freestyle": (row) => row.length >= 5,
    "standard": (row) => row.length === 5,
    "caro": (row) => row.length >= 5 && !row.blocked,
    "caro-exact": (row) => row.length === 5 && !row.blocked,
    "caro-overline": (row) => row.length > 5 || (row.length === 5 && !row.blocked),
    "folk": (row) => row.length >= 5 || (row.length === 4 && row.open),
    "renju": (row, byBlack) => byBlack ? row.length === 5 : row.length >= 5,
};

/** @param {GameRecord} game @param {Point} stone @param {number[]} direction @returns {Row} */
function rowThrough({ moves, size }, stone, [dx, dy]) {
    /** @param {number} steps */
    const at = (steps) => ({ x: stone.x + steps * dx, y: stone.y + steps * dy });
    /** @param {Point} point */
    const content = (point) => {
        if (Math.min(point.x, point.y) < 0 || Math.max(point.x, point.y) >= size) return "edge";
        const ply = moves.indexOf(pointName(point));
        if (ply < 0) return "empty";
        return (moves.length - ply) % 2 ? "own" : "other";
    };
    let from = 0, to = 0;
    while (content(at(from - 1)) === "own") from--;
    while (content(at(to + 1)) === "own") to++;
    const beyond = [content(at(from - 1)), content(at(to + 1))];
    return {
        ends: [at(from), at(to)],
        length: to - from + 1,
        blocked: beyond.every((what) => what === "other"),
        open: beyond.every((what) => what === "empty"),
    };
}

/** @param {GameRecord} game @returns {[Point, Point] | null} */
function winningLine(game) {
    const point = parsePoint(last(game.moves) ?? "pass");
    if (!point || !["five", "open-four"].includes(game.reason)) return null;
    const rows = DIRECTIONS.map((direction) => rowThrough(game, point, direction))
        .filter((row) => WINS[game.rule](row, game.moves.length % 2 === 1));
    return rows.sort((a, b) => b.length - a.length)[0]?.ends ?? null;
}

/** @param {string} name Not "pass". */
const pointOf = (name) => /** @type {Point} */ (parsePoint(name));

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
        label: t(ply ? "board.last" : "board.empty",
            { size: game.size, move: ply ? moveText(game, ply - 1) : "" }),
        numbers,
        line: atEnd ? winningLine(game) : null,
        markers: [...(atEnd ? liveMarkers(game) : []), ...markers],
    });
}
