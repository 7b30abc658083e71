// Ways to tell the user something: a toast, and a word to a screen reader.
import { el, fill } from "../../report/dom.js";

const TOAST_MS = 5000;
const READING_MS_A_LETTER = 70;
const SPOKEN_LINES = 4;

const toasts = el("div", { class: "toasts", role: "alert" });
const spoken = el("div", { class: "visually-hidden", id: "spoken", "aria-live": "polite" });
document.body.append(toasts, spoken);

/** @param {string} text */
export function toast(text) {
    const node = el("p", { class: "toast" }, text);
    fill(toasts, node);
    setTimeout(() => node.remove(), Math.max(TOAST_MS, text.length * READING_MS_A_LETTER));
}

/** Moves toasts to where they cover nothing; null puts them back. @param {Element | null} holder */
export function placeToasts(holder) {
    (holder ?? document.body).prepend(toasts);
}

/** For when what they spoke of is past. */
export function clearToasts() {
    fill(toasts);
}

/** Says something to a screen reader only. @param {string} text */
export function announce(text) {
    spoken.append(el("p", {}, text));
    if (spoken.childElementCount > SPOKEN_LINES) spoken.firstElementChild?.remove();
}
