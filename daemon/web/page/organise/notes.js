// The foot of the window. It says what was done last, and keeps in sight what the daemon passed
// over, guessed or decided, on the screen of its tournament, until the organiser has read it.
import { button, byId, el } from "../../report/dom.js";
import { t } from "../common/words.js";
import { messageNode, noteList, notesOf } from "./answers.js";
import { part, show } from "./redraw.js";

/** @typedef {import("./types.js").Said} Said */
/** @typedef {import("./answers.js").Note & {tournament: unknown}} Note */

const MESSAGE_MS = 8000;
/** The page says these in other ways. */
const SHOWN_ELSEWHERE = ["status-round-unpaired", "key-lost", "backup-failed"];

/** The newest answer's come first. @type {Note[]} */
let unread = [];
/** @type {Set<string>} */
const seen = new Set();
/** @type {import("./types.js").Tournament | undefined} */
let shown;
let undo = () => {};
/** The answer to the last command, for a while. @type {Said | null} */
let answered = null;
let timer = 0;

/** @param {Note} note */
const keyOf = ({ tournament, english }) => JSON.stringify([tournament, english]);

/**
 * @param {Said} answer
 * @param {unknown} tournament The name of the one that they are about, if any.
 * @param {{once?: boolean, read?: string[]}} options With `once`, a note that has been shown does
 *     not come back. Those in `read` are not shown at all.
 */
export function addNotes(answer, tournament, { once, read = [] } = {}) {
    const fresh = notesOf(answer).map((note) => ({ ...note, tournament }))
        .filter((note) => !SHOWN_ELSEWHERE.includes(note.sentence?.code ?? ""))
        .filter((note) => !read.includes(note.english) && !(once && seen.has(keyOf(note))));
    const keys = new Set(fresh.map(keyOf));
    unread = [...fresh, ...unread.filter((note) => !keys.has(keyOf(note)))];
    for (const key of keys) seen.add(key);
    draw();
}

/** @param {Said | null} answer */
export function showMessage(answer) {
    answered = answer?.message ? answer : null;
    clearTimeout(timer);
    if (answered) timer = window.setTimeout(() => showMessage(null), MESSAGE_MS);
    draw();
}

/** @param {import("./types.js").Tournament | undefined} tournament The one on the screen.
 * @param {() => void} onUndo */
export function showNotes(tournament, onUndo) {
    shown = tournament;
    undo = onUndo;
    draw();
}

/** @param {Note} note */
const belongs = (note) => !note.tournament || note.tournament === shown?.tournament;

function dismiss() {
    unread = unread.filter((note) => !belongs(note));
    draw();
}

/** Undo stands only beside the change that it takes back. */
function lastChange() {
    const undoable = shown?.undo, said = answered ?? undoable;
    const canUndo = Boolean(said && said.message === undoable?.message);
    return part([said?.message, canUndo], () => el("div", { class: "last-change" },
        el("p", {}, canUndo && el("span", { class: "soft" }, `${t("last-change")} `),
            said && messageNode(said)),
        canUndo && button(t("undo"), () => undo(), { "data-key": "undo" })));
}

function draw() {
    const notes = unread.filter(belongs);
    show(byId("notes"), [
        notes.length > 0 && part(notes, () =>
            el("section", { class: "notice", "aria-label": t("notes") },
                el("div", { tabindex: 0 }, noteList(notes)),
                button(t("notes.dismiss"), dismiss, { "data-key": "notes" }))),
        Boolean(shown || answered) && lastChange(),
    ]);
}
