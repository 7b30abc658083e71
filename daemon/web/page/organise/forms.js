// Labelled controls, and the dialogs and menus that send a command. A dialog lies outside what the
// page redraws.
import { button, el, fill } from "../../report/dom.js";
import { openDialog } from "../common/dialog.js";
import { t } from "../common/words.js";
import { refusalNodes } from "./commands.js";

/** @typedef {import("../../report/dom.js").Attributes} Attributes */
/** @typedef {import("../../report/dom.js").Child} Child */

/** @typedef {[value: string, label: string][]} Choices */
/** @typedef {Record<string, string>} Values */

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export const field = (label, control, hint) =>
    el("label", {}, el("span", {}, label), control, hint && el("span", { class: "hint" }, hint));

/** @param {string} name @param {Attributes} attributes */
export const input = (name, attributes = {}) =>
    el("input", { name, autocomplete: "off", ...attributes });

/** @param {string} name @param {number} min @param {number} max @param {Attributes} attributes */
export const whole = (name, min, max, attributes = {}) =>
    input(name, { type: "number", inputmode: "numeric", min, max, ...attributes });

/** @param {string} name @param {Choices} choices @param {string} [chosen] */
export const select = (name, choices, chosen) => el("select", { name }, ...choices.map(
    ([value, label]) => el("option", { value, selected: value === chosen }, label)));

/** A checkbox or a radio button. @param {Attributes} attributes @param {string} label
 * @param {string} [hint] */
export const tick = (attributes, label, hint) => el("label", { class: "tick" },
    el("input", { type: "checkbox", ...attributes }),
    el("span", {}, label, hint && el("span", { class: "hint" }, hint)));

/** @param {string} legend @param {string} name @param {Choices} choices @param {string} [chosen] */
export const radios = (legend, name, choices, chosen) => el("fieldset", {},
    el("legend", {}, legend), ...choices.map(([value, label]) =>
        tick({ type: "radio", name, value, required: true, checked: value === chosen }, label)));

/** @param {boolean} required */
export const reasonField = (required = false) => field(t(required ? "reason" : "reason.optional"),
    input("reason", { required, maxlength: 200 }));

/** What a form's enabled controls hold. @param {HTMLFormElement} form @returns {Values} */
const valuesOf = (form) => Object.fromEntries(
    [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));

/** @typedef {{label: string, hint?: string, run: () => unknown}} Action */

/**
 * Sends a form, once at a time. A refusal is shown in `problem`, and the input stays.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} problem
 * @param {() => Promise<unknown>} send
 */
export async function submit(form, problem, send) {
    if (form.hasAttribute("aria-busy") || !form.reportValidity()) return;
    form.setAttribute("aria-busy", "true");
    fill(problem);
    try {
        await send();
    } catch (error) {
        fill(problem, ...refusalNodes(error));
        problem.scrollIntoView({ block: "nearest" });
    }
    form.removeAttribute("aria-busy");
}

/**
 * Asks before a command. It stays open until `send` has succeeded or the user gives up.
 * @param {{title: string, confirm: string, text?: string}} labels
 * @param {Child[]} content
 * @param {(values: Values) => Promise<unknown>} send Null says that he has backed out of it.
 */
export function askForm({ title, confirm, text }, content, send) {
    const problem = el("div", { class: "problem", role: "alert" });
    const form = el("form", { class: "stack" },
        text && el("p", { class: "soft" }, text), ...content, problem);
    form.append(el("div", { class: "buttons" }, button(t("cancel"), () => dialog.close()),
        el("button", { class: "primary" }, confirm)));
    const dialog = openDialog(title, form);
    dialog.element.classList.add("with-form");
    form.addEventListener("submit", (event) => {
        event.preventDefault();
        submit(form, problem, async () => await send(valuesOf(form)) === null || dialog.close());
    });
}

/** A dialog's labels, from the words `KEY` and `KEY.hint`.
 * @param {string} key @param {string} [subject] Whom it is about. */
export const labelsOf = (key, subject) => ({
    title: subject ? `${t(key)}: ${subject}` : t(key), confirm: t(key), text: t(`${key}.hint`),
});

/** The attributes of a button that each row of a list has.
 * @param {string} key Of its label. @param {string} name The row's. */
export const inRow = (key, name) =>
    ({ class: "quiet", "data-key": `${key} ${name}`, "aria-label": `${t(key)}: ${name}` });

/** An action named by the words `KEY` and `KEY.hint`. @param {string} key
 * @param {() => unknown} run @returns {Action} */
export const action = (key, run) => ({ label: t(key), hint: t(`${key}.hint`), run });

/** @param {string} title @param {(Action | false)[]} actions */
export function openMenu(title, actions) {
    const items = actions.filter((each) => each !== false).map(({ label, hint, run }) => {
        const choose = () => {
            dialog.close();
            run();
        };
        return el("button", { type: "button", onclick: choose },
            label, el("span", { class: "hint" }, hint));
    });
    const dialog = openDialog(title, el("div", { class: "menu" }, ...items),
        button(t("close"), () => dialog.close()));
}
