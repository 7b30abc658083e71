// The list of people in a new tournament: a file that fills it, and what the daemon makes of it.
import { button, el, fill, table } from "../../../report/dom.js";
import { ApiError } from "../../common/api.js";
import { ask } from "../../common/dialog.js";
import { sexName } from "../../common/standings.js";
import { t } from "../../common/words.js";
import { noteList, notesOf, sentenceNode } from "../answers.js";
import { refusalOf, send } from "../commands.js";
import { isAboutRounds } from "./draft.js";

const LARGEST_FILE_MIB = 2;
const OLD_ENCODINGS = ["windows-1258", "windows-1252"];
const PREVIEWED_PLAYERS = 500;

/** @param {File} file @returns {Promise<string>} */
const base64Of = (file) => new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:([^,]*,)?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
});

/** @param {unknown} error */
const causeNode = (error) => error instanceof ApiError && error.sentence
    ? sentenceNode(error.sentence, error.message) : el("span", {}, t("roster.unread"));

/** A button that puts a file's rows in the list, as if they were pasted.
 * @param {HTMLTextAreaElement} people @param {HTMLElement[]} others Ways to get players. */
export function rosterChooser(people, ...others) {
    const said = el("div", { class: "stack small", role: "status" });
    /** @param {File} file @param {string} [encoding] */
    async function read(file, encoding) {
        try {
            const answer = await send("read-roster", { data: await base64Of(file), encoding });
            const labels = { title: t("roster.replace"), confirm: t("roster.replace.confirm") };
            fill(said);
            if (people.value.trim() && !await ask(labels)) return;
            people.value = answer.people;
            people.dispatchEvent(new Event("input", { bubbles: true }));
            fill(said, t("roster.read", { file: file.name }), noteList(notesOf(answer)));
        } catch (error) {
            const encodings = refusalOf(error).code === "not-in-encoding" ? OLD_ENCODINGS : [];
            fill(said, el("p", { class: "problem" }, `${file.name}: `, causeNode(error)),
                el("div", { class: "buttons" }, ...encodings.map((other) =>
                    button(t(`roster.as.${other}`), () => read(file, other)))));
        }
    }
    const picker = el("input", { type: "file", accept: ".xlsx,.csv,.tsv,.txt", hidden: true });
    picker.addEventListener("change", () => {
        const file = picker.files?.[0];
        if (file && file.size <= LARGEST_FILE_MIB * 2 ** 20) read(file);
        else if (file) fill(said, el("p", { class: "problem" },
            t("roster.too-large", { file: file.name, mib: LARGEST_FILE_MIB })));
        picker.value = ""; // so that the same file can be chosen again, once it is put right
    });
    return [el("div", { class: "buttons toolbar" },
        button(t("roster.choose"), () => picker.click(), { "data-key": "roster" }), ...others),
    picker, said];
}

/** @typedef {import("../types.js").Entry} Entry */

/** The columns that are read, under headings that the daemon knows. */
const HEADINGS = { name: "Name", rating: "Rating", club: "Club", id: "Member ID",
    country: "Country", sex: "Sex", born: "Born", category: "Category", group: "Group" };

/** @param {Entry[]} entries */
const filledKeys = (entries) => /** @type {(keyof HEADINGS)[]} */ (Object.keys(HEADINGS))
    .filter((key) => entries.some((entry) => entry[key]));

/**
 * What the browser may keep of a list. Its other columns may be phone numbers, so one of several
 * columns waits for its preview, and is then kept as typed only if all of it was read.
 * @param {string | undefined} people @param {string[]} picked Those who are entered besides.
 * @param {import("../types.js").Preview} [preview]
 * @returns {string | undefined} Undefined if that is not known yet.
 */
export function listToKeep(people, picked, preview) {
    if (!/[\t,;|]/.test(people ?? "") || (preview && notesOf(preview).length === 0)) return people;
    const entries = preview?.entries
        ?.filter(({ name, engine }) => !engine && !picked.includes(name));
    if (!entries) return undefined;
    const keys = filledKeys(entries);
    /** @param {unknown} value */
    const cell = (value) =>
        /[",;]/.test(`${value}`) ? `"${`${value}`.replace(/"/g, '""')}"` : value;
    return [keys.map((key) => HEADINGS[key]), ...entries.map((it) => keys.map((key) => it[key]))]
        .map((row) => row.map(cell).join("\t")).join("\n");
}

/** @param {import("../types.js").Entry} entry */
const nameCell = ({ name, returning }) => returning
    ? el("span", {}, name, " ", el("span", { class: "badge running" }, t("preview.returning")))
    : name;

/** @param {Entry[]} entries */
function entriesTable(entries) {
    const details = filledKeys(entries).filter((key) => !["name", "rating", "club"].includes(key));
    const columns = [{ title: "#", kind: "rank" }, { title: t("column.name") },
        { title: t("setup.rating"), kind: "number" }, { title: t("setup.club") },
        ...details.map((key) => ({ title: t(`detail.${key}`) }))];
    return table(t("setup.people"), columns, entries.slice(0, PREVIEWED_PLAYERS).map((entry, i) => [
        i + 1, nameCell(entry), entry.rating, entry.club,
        ...details.map((key) => key === "sex" && entry.sex ? sexName(entry.sex) : entry[key]),
    ]));
}

/** Who would be entered and which lines passed over, or why nobody would.
 * @param {import("./draft.js").Trial} trial */
export function previewNodes({ preview, error }) {
    const notes = notesOf(preview ?? refusalOf(error)).filter((note) => !isAboutRounds(note));
    const entries = preview?.entries ?? [], unlisted = entries.length - PREVIEWED_PLAYERS;
    return [
        preview && el("h3", {}, t("preview", { count: entries.length })),
        error instanceof ApiError && error.sentence
            && el("p", { class: "notice" }, el("strong", {}, t("preview.refused")), " ",
                causeNode(error)),
        notes.length > 0 && el("div", { class: "notice" }, noteList(notes)),
        preview && entriesTable(entries),
        unlisted > 0 && el("p", { class: "hint" }, t("preview.more", { count: unlisted })),
    ];
}
