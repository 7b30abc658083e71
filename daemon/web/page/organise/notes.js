// What the daemon passed over, guessed or decided for the organiser. It stays in sight, on the
// screen of its tournament, until he says that he has read it.
import { button, byId, el } from "../common/dom.js";
import { t } from "../common/words.js";
import { sentenceNode } from "./answers.js";
import { part, show } from "./redraw.js";

/** @typedef {import("../common/sentence.js").Sentence} Sentence */
/** @typedef {{tournament: unknown, english: string, sentence?: Sentence}} Note */

/** The newest answer's come first. @type {Note[]} */
let unread = [];
/** @type {Set<string>} */
const seen = new Set();
/** @type {string | undefined} */
let shown;
let hasShown = false;

/** @param {Note} note */
const keyOf = ({ tournament, english }) => JSON.stringify([tournament, english]);

/**
 * @param {{notes?: string[], note_sentences?: Sentence[]}} answer
 * @param {unknown} tournament The name of the one that they are about, if any.
 * @param {{once?: boolean}} options With `once`, a note that has been shown does not come back.
 */
export function addNotes({ notes = [], note_sentences = [] }, tournament, { once } = {}) {
    const fresh = notes.map((english, i) => ({ tournament, english, sentence: note_sentences[i] }))
        .filter((note) => !once || !seen.has(keyOf(note)));
    const keys = new Set(fresh.map(keyOf));
    unread = [...fresh, ...unread.filter((note) => !keys.has(keyOf(note)))];
    for (const key of keys) seen.add(key);
    draw();
}

/** @param {string | undefined} tournament The one on the screen. */
export function showNotes(tournament) {
    // Those about a list that was refused go with the form.
    if (tournament !== shown && hasShown) unread = unread.filter((note) => note.tournament);
    hasShown = true;
    shown = tournament;
    draw();
}

/** @param {Note} note */
const belongs = (note) => !note.tournament || note.tournament === shown;

function dismiss() {
    unread = unread.filter((note) => !belongs(note));
    draw();
}

function draw() {
    const notes = unread.filter(belongs);
    show(byId("notes"), [notes.length > 0 && part(notes, () =>
        el("section", { class: "notice", "aria-label": t("notes") },
            el("div", { class: "notes-head" }, el("h2", {}, t("notes")),
                button(t("notes.dismiss"), dismiss, { "data-key": "notes" })),
            el("ul", { tabindex: 0 }, ...notes.map(({ sentence, english }) =>
                el("li", {}, sentenceNode(sentence, english))))))]);
}
