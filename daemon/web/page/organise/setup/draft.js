// What the forms for a tournament share: a draft that outlasts a reload, and a dry run of it as the
// organiser types.
import { el, fill, setText } from "../../../report/dom.js";
import { recall, remember } from "../../common/storage.js";
import { t } from "../../common/words.js";
import { noteList, notesOf } from "../answers.js";
import { dryRun } from "../commands.js";
import { all, controlValues } from "./fields.js";

/** @typedef {import("../commands.js").Parameters} Parameters */
/** @typedef {import("../forms.js").Values} Values */
/** @typedef {{preview?: import("../types.js").Preview, error?: unknown}} Trial */

const TYPING_MS = 300;

/** The controls that he has touched. @param {string} name @returns {Values} */
export const draftOf = (name) =>
    Object.fromEntries(new URLSearchParams(recall(`draft.${name}`) ?? ""));

/** @param {string} name @param {Values} values */
export const keepDraft = (name, values) =>
    remember(`draft.${name}`, String(new URLSearchParams(values)));

/**
 * It has no submit button, so that Enter sends nothing. A control with `data-private` is left out
 * of the draft.
 * @param {string} name Its draft's.
 * @param {() => void} update Called after each input.
 * @param {import("../../../report/dom.js").Child[]} content
 */
export function draftForm(name, update, ...content) {
    const form = el("form", { class: "setup", onsubmit: (event) => event.preventDefault() },
        ...content);
    for (const control of all(form, "[name]"))
        control.dataset.key = control.name + (control.getAttribute("value") ?? "");
    form.addEventListener("input", (event) => {
        const { name: touched, dataset } = /** @type {HTMLInputElement} */ (event.target);
        if (!touched) return;
        if (!("private" in dataset))
            keepDraft(name, { ...draftOf(name), [touched]: controlValues(form)[touched] });
        update();
    });
    // A closed fold cannot show the browser's complaint.
    form.addEventListener("invalid", (event) =>
        /** @type {Element} */ (event.target).closest("details")?.setAttribute("open", ""), true);
    return form;
}

/**
 * Tries a command once its parameters rest. The real one waits for `settled`, so that no trial of
 * it comes after it.
 * @param {string} command
 * @param {(trial: Trial) => void} onTrial Hears only of the newest.
 */
export function tryAsTyped(command, onTrial) {
    let newest = "", pending = Promise.resolve();
    /** @param {Parameters | null} parameters @param {string} asked */
    async function run(parameters, asked) {
        await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
        const trial = !parameters || asked !== newest ? {} : await dryRun(command, parameters)
            .then((preview) => ({ preview }), (error) => ({ error }));
        if (asked === newest) onTrial(trial);
    }
    return {
        /** @param {Parameters | null} parameters Null tries nothing. */
        typed(parameters) {
            const asked = JSON.stringify(parameters);
            if (asked === newest) return;
            newest = asked;
            pending = run(parameters, asked);
        },
        async settled() {
            for (let awaited; awaited !== pending;) await (awaited = pending);
        },
    };
}

/** @param {import("../answers.js").Note} note */
export const isAboutRounds = ({ sentence }) =>
    Boolean(sentence?.code.startsWith("too-many-rounds"));

/** Explains the rule and the opening, and warns of too many rounds. @param {Element} form
 * @param {Trial} trial */
export function showHints(form, { preview = {} }) {
    const { rule, opening } = controlValues(form);
    setText(all(form, "#explained")[0],
        `${t(`rule.${rule}.hint`)} ${t(`opening.${opening}.hint`)}`);
    fill(all(form, "#rounds-warning")[0], noteList(notesOf(preview).filter(isAboutRounds)));
}
