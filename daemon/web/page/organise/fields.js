// Labelled form controls.
import { el } from "../common/dom.js";
import { t } from "../common/words.js";

/** @typedef {import("../common/dom.js").Attributes} Attributes */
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
export const valuesOf = (form) => Object.fromEntries(
    [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
