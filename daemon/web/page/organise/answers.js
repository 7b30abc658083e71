// Says the daemon's sentences in the page's terms: where they name a command's parameter or a key
// of the settings, the organiser knows only the field that he filled in.
import { el } from "../../report/dom.js";
import { hasText, say, t } from "../common/words.js";
import { settingText } from "./text.js";

/** @typedef {import("../common/sentence.js").Sentence} Sentence */
/** @typedef {import("./types.js").Said} Said */
/** @typedef {{english: string, sentence?: Sentence}} Note */

/** The parameters that a whole form or a long text goes into, which need no naming. */
const OBVIOUS_PLACES = ["people", "settings", "moves"];
/** The label of each other one that is typed. @type {Record<string, string>} */
const LABELS = { name: "setup.name", player: "column.name", reason: "reason" };
const QUOTED_LETTERS = 60;

/** @param {Sentence | undefined} sentence */
const isAboutTypedLine = (sentence) =>
    sentence?.code === "at-line" && sentence.args?.path === "people";

/** A text area numbers no lines, and is gone once the tournament is made.
 * @param {(Sentence | undefined)[]} sentences Each that is about a line gains its `text`.
 * @param {string} people As typed. */
export function quoteTypedLines(sentences, people) {
    const lines = people.split("\n");
    for (const { args = {} } of /** @type {Sentence[]} */ (sentences.filter(isAboutTypedLine))) {
        const letters = [...lines[Number(args.line) - 1]?.trim().replace(/\s+/g, " ") ?? ""];
        const end = letters.length > QUOTED_LETTERS ? "…" : "";
        args.text = letters.slice(0, QUOTED_LETTERS).join("") + end;
    }
}

/** @param {Sentence} sentence @returns {Sentence} */
function withLabels({ code, args = {} }) {
    const labelled = { ...args };
    for (const [name, value] of Object.entries(args))
        if (typeof value === "object") labelled[name] = withLabels(value);
    if (hasText(`setup.${args.key}`)) labelled.key = `“${t(`setup.${args.key}`)}”`;
    if (code === "setting-changed") {
        for (const side of ["before", "after"].filter((it) => typeof args[it] === "string"))
            labelled[side] = settingText(String(args.key), String(args[side]));
    }
    if (code === "in" && Object.keys(LABELS).includes(String(args.place)))
        labelled.place = t(LABELS[String(args.place)]);
    return { code, args: labelled };
}

/** Null if a text is lacking. @param {Sentence | null | undefined} sentence
 * @returns {string | null} */
export function sentenceText(sentence) {
    if (!sentence) return null;
    const { place, line, text = "", cause } = sentence.args ?? {};
    const isTyped = isAboutTypedLine(sentence);
    const isObvious = sentence.code === "in" && OBVIOUS_PLACES.includes(String(place));
    if (!isTyped && !isObvious) return say(withLabels(sentence));
    const said = sentenceText(/** @type {Sentence} */ (cause));
    if (!said || isObvious) return said;
    return said.includes(String(text)) ? t("typed-line", { line, cause: said })
        : t("typed-line.quoted", { line, text, cause: said });
}

/** @param {Sentence | null | undefined} sentence @param {string} english To fall back on. */
export function sentenceNode(sentence, english) {
    const text = sentenceText(sentence);
    return el("span", { lang: text === null && "en" }, text ?? english);
}

/** What an answer says has been done. @param {Said} answer */
export function messageNode({ message = "", message_sentences }) {
    const lines = message_sentences?.map(sentenceText);
    return lines?.every(Boolean) ? el("span", {}, lines.join("\n"))
        : el("span", { lang: "en" }, message);
}

/** @param {Said} answer @returns {Note[]} */
export const notesOf = ({ notes = [], note_sentences = [] }) =>
    notes.map((english, i) => ({ english, sentence: note_sentences[i] }));

/** @param {Note[]} notes */
export const noteList = (notes) => notes.length > 0 && el("ul", { class: "note-list" },
    ...notes.map(({ sentence, english }) => el("li", {}, sentenceNode(sentence, english))));
