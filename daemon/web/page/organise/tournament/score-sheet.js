// A score sheet as a board and a text that say the same; either may be edited. The text is that of
// the `moves` command, and the daemon alone judges it.
import { Board, parsePoint, pointName, usesMarks } from "../../../report/board.js";
import { button, el, last, setText } from "../../../report/dom.js";
import { t } from "../../common/words.js";
import { field } from "../forms.js";

/** @typedef {{size: number, rule: string, opening: string}} Rules */
/**
 * @typedef {object} Sheet
 * @property {string[]} stones And passes.
 * @property {string[]} offers The fifths, whether or not one has been kept.
 * @property {boolean} isOpen A bracket is not closed yet.
 * @property {boolean} tellsOpening It has more than stones.
 * @property {number} swaps
 */

/** After how many stones the players may swap. @type {Record<string, number[]>} */
const SWAPS_AFTER = { "swap": [3], "swap2": [3, 5], "rif": [3], "yamaguchi": [3],
    "soosyrv-8": [3, 4], "taraguchi-10": [1, 2, 3, 4, 5] };
const BEFORE_FIFTH = 4, SWAP2_FIRST = 3, SWAP2_ALL = 5;

/** @type {Record<string, string>} */
const SPELLINGS = { "đổi": "swap", "doi": "swap", "giữ": "stay", "giu": "stay", "no swap": "stay",
    "[": "(", "{": "(", "]": ")", "}": ")" };

/** @param {string} text */
const wordsOf = (text) =>
    (text.toLowerCase().match(/pass|no swap|swap|stay|đổi|doi|giữ|giu|[a-z]\d+|[()[\]{}]/g) ?? [])
        .map((word) => SPELLINGS[word] ?? word);

/** @param {string[]} words */
const textOf = (words) => words.join(" ").replace(/\( /g, "(").replace(/ \)/g, ")");

/** @param {string} opening */
const hasOffers = (opening) => opening in SWAPS_AFTER && !opening.startsWith("swap");

/** @param {string[]} words @param {string} opening @returns {Sheet} */
function readSheet(words, opening) {
    /** @type {Sheet} */
    const sheet = { stones: [], offers: [], isOpen: false, tellsOpening: false, swaps: 0 };
    for (const word of words) {
        if (/^[a-z]\d|pass/.test(word)) {
            (sheet.isOpen && hasOffers(opening) ? sheet.offers : sheet.stones).push(word);
            continue;
        }
        sheet.tellsOpening = true;
        if (word === "swap") sheet.swaps++;
        else if (word !== "stay") sheet.isOpen = word === "(";
    }
    return sheet;
}

/** The words after a press on a point. To press an offered fifth again is to keep it.
 * @param {string[]} words @param {string} opening @param {string} point */
function withPoint(words, opening, point) {
    const { stones, offers, isOpen } = readSheet(words, opening);
    if (stones.includes(point)) return words;
    if (isOpen && offers.includes(point)) return [...words, ")", point];
    const isLastOfTwo = isOpen && opening === "swap2" && stones.length + 1 === SWAP2_ALL;
    return [...words, point, ...isLastOfTwo ? [")"] : []];
}

/** The words before the last press. @param {string[]} words */
function withoutLast(words) {
    const latest = last(words) ?? "", rest = words.slice(0, -1);
    const wasKept = last(rest) === ")" && rest.includes(latest) && latest !== "swap";
    return latest === ")" || wasKept ? rest.slice(0, -1) : rest;
}

/** The words that the rules allow besides a stone, each with its label and whether it may come now.
 * @param {Rules} rules
 * @returns {[word: string, label: string, isDue: (sheet: Sheet, latest: string) => boolean][]} */
function stepsOf({ opening, rule }) {
    /** @param {Sheet} sheet @param {string} latest */
    const mayChoose = ({ stones, offers, isOpen }, latest) => !isOpen && !offers.length
        && !["swap", "stay"].includes(latest) && SWAPS_AFTER[opening].includes(stones.length)
        && (opening !== "swap2" || stones.length === SWAP2_FIRST || latest === ")");
    /** @type {ReturnType<typeof stepsOf>} */
    const steps = opening in SWAPS_AFTER
        ? [["swap", t("sheet.swap"), mayChoose], ["stay", t("sheet.stay"), mayChoose]] : [];
    if (opening === "swap2") steps.push(["(", t("sheet.two-more"),
        (sheet, latest) => mayChoose(sheet, latest) && sheet.stones.length === SWAP2_FIRST]);
    if (hasOffers(opening)) steps.push(["(", t("sheet.offer"), ({ stones, offers, isOpen }) =>
        stones.length === BEFORE_FIFTH && !offers.length && !isOpen]);
    if (rule === "renju") steps.push(["pass", t("sheet.pass"), ({ isOpen }) => !isOpen]);
    return steps;
}

/** The text of a stored game. Its opening's actions are packed as in the database.
 * @param {{moves: string[], opening_actions?: [number, number, string][]}} record */
export function sheetText({ moves, opening_actions = [] }) {
    /** @type {string[]} */
    const words = [];
    let black = 0, stones = 0;
    for (const [seat, , what] of opening_actions) {
        const [kind, detail] = what.includes(":") ? what.split(":") : ["place", what];
        const points = detail.split(" ");
        if (kind === "choose") {
            const chosen = detail === "black" ? seat : 1 - seat;
            words.push(chosen === black ? "stay" : "swap");
            black = chosen;
        } else if (["place", "keep", "propose"].includes(kind)) {
            const isBracketed = kind === "propose" || (stones > 0 && points.length > 1);
            words.push(isBracketed ? `(${detail})` : detail);
            stones += kind === "propose" ? 0 : points.length;
        }
    }
    return [...words, ...moves.slice(stones)].join(" ");
}

/**
 * @param {Rules} rules
 * @param {string} stored The text so far.
 * @param {(sheet: Sheet) => void} onChange
 */
export function sheetEditor(rules, stored, onChange) {
    const { size, opening } = rules;
    const board = new Board({ size, marks: usesMarks(rules) });
    const text = el("textarea", { name: "moves", rows: 2, required: true, spellcheck: "false",
        autocapitalize: "none", placeholder: "h8 i9 j10" }, stored);
    const hint = el("p", { class: "hint", role: "status" });
    const words = () => wordsOf(text.value);
    const steps = stepsOf(rules).map(([word, label, isDue]) =>
        ({ isDue, control: button(label, () => set([...words(), word])) }));
    function draw() {
        const sheet = readSheet(words(), opening), { stones, offers, isOpen } = sheet;
        const markers = offers.filter((name) => !stones.includes(name)).map((name) =>
            ({ point: parsePoint(name) ?? { x: 0, y: 0 }, ghost: /** @type {const} */ ("black") }));
        board.show({ moves: stones.map(parsePoint), label: t("sheet"), numbers: true, markers });
        for (const { isDue, control } of steps)
            control.disabled = !isDue(sheet, last(words()) ?? "");
        setText(hint, isOpen && hasOffers(opening) ? t("sheet.offer.hint") : "");
        return sheet;
    }
    /** @param {string[]} wanted */
    function set(wanted) {
        text.value = textOf(wanted);
        onChange(draw());
    }
    text.addEventListener("input", () => onChange(draw()));
    board.listen({ onPick: (point) => set(withPoint(words(), opening, pointName(point))) });
    draw();
    const undo = button(t("moves.undo"), () => set(withoutLast(words())), { "data-repeats": true });
    return [
        el("div", {},
            el("div", { class: "buttons" }, ...steps.map(({ control }) => control), undo)),
        board.element, hint, field(t("moves.list"), text),
    ];
}
