// The matches and games that archive.c and html/games.c packed. A game is unpacked when asked for.
import { COLOURS, t } from "./words.js";

/** @typedef {import("./board.js").Point} Point */
/**
 * @typedef {[number, number, number, number, number, number, number, string, string,
 *     (number | null)[]?]} Packed
 */
/**
 * @typedef {object} Match
 * @property {number} number
 * @property {string} round
 * @property {number[]} players Indexes into the names; a bye has one.
 * @property {number} winner A side, or -1.
 * @property {string} score
 * @property {string} note
 * @property {Packed[]} games
 */
/** @typedef {ReturnType<Archive["game"]>} Game */

const REACH = 4, SPAN = 2 * REACH + 1, FAR = SPAN * SPAN, PASS = FAR + 1;
/** Black's and White's points, by result. */
const POINTS = [["", ""], ["1", "0"], ["0", "1"], ["½", "½"], ["0", "0"]];
const CHOICES = [
    "", t("report.second-took-black", COLOURS), t("report.second-took-white", COLOURS),
    t("report.opener-took-black", COLOURS), t("report.opener-took-white", COLOURS),
    t("report.arbiter-chose"),
];

/** @param {string} text */
function unpackPoints(text) {
    const digits = [...text].map((c) => c.charCodeAt(0) - 35 - Number(c > "<") - Number(c > "\\"));
    /** @type {(Point | null)[]} */
    const points = [];
    let last = { x: 0, y: 0 };
    for (let i = 0; i < digits.length; i++) {
        const digit = digits[i];
        if (digit === FAR) last = { x: digits[++i], y: digits[++i] };
        else if (digit !== PASS)
            last = { x: last.x + digit % SPAN - REACH, y: last.y + (digit / SPAN | 0) - REACH };
        points.push(digit === PASS ? null : last);
    }
    return points;
}

export class Archive {
    /** @param {string} json */
    constructor(json) {
        const { names, reasons, matches, games } = JSON.parse(json);
        /** @type {string[]} */
        this.names = names;
        /** @type {string[]} */
        this.reasons = reasons;
        /** @type {[string, number, number, number, string, string][]} */
        const rows = matches;
        /** @type {Match[]} */
        this.matches = rows.map(([round, first, second, winner, score, note], i) => ({
            number: i + 1, round, players: second < 0 ? [first] : [first, second],
            winner, score, note, games: games[i + 1] ?? [],
        }));
    }

    /** @param {Match} match @param {number} index Among the match's games. */
    game(match, index) {
        const [number, black, result, reason, choice, size, marks, line, moves, scores = []] =
            match.games[index];
        const [from, to] = unpackPoints(line);
        return {
            match, index, number, size, scores, marks: Boolean(marks),
            link: `#m${match.number}g${number}`,
            players: [black, 1 - black].map((side) => this.names[match.players[side]]),
            points: POINTS[result],
            firstColour: black, // of the match's first player: 0 for Black
            reason: this.reasons[reason].replace("-", " "),
            choice: CHOICES[choice],
            line: from && to ? /** @type {[Point, Point]} */ ([from, to]) : null,
            moves: unpackPoints(moves),
        };
    }

    /** What a fragment such as #m3 or #m3g2 names. @param {string} fragment */
    find(fragment) {
        const [, matchNumber, gameNumber] = /^#m(\d+)(?:g(\d+))?$/.exec(fragment) ?? [];
        const match = this.matches[Number(matchNumber) - 1];
        if (!match) return null;
        const index = match.games.findIndex(([n]) => !gameNumber || n === Number(gameNumber));
        return { match, game: index < 0 ? null : this.game(match, index) };
    }
}
