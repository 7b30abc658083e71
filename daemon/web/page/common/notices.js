// Ways to tell the user something: a toast, a word to a screen reader, and a dialog.
import { button, el } from "./dom.js";
import { t } from "./words.js";

const TOAST_MS = 5000;
const READING_MS_A_LETTER = 70;
const SPOKEN_LINES = 4;

const toasts = el("div", { class: "toasts", role: "alert" });
const spoken = el("div", { class: "visually-hidden", id: "spoken", "aria-live": "polite" });
document.body.append(toasts, spoken);

/** @param {string} text */
export function toast(text) {
    const node = el("p", { class: "toast" }, text);
    toasts.replaceChildren(node);
    setTimeout(() => node.remove(), Math.max(TOAST_MS, text.length * READING_MS_A_LETTER));
}

/** Says something to a screen reader only. @param {string} text */
export function announce(text) {
    spoken.append(el("p", {}, text));
    if (spoken.childElementCount > SPOKEN_LINES) spoken.firstElementChild?.remove();
}

/**
 * Shows a modal dialog, and resolves to whether the user pressed `confirm`.
 * @param {{title: string, confirm?: string}} labels Without `confirm` it can only be closed.
 * @param {import("./dom.js").Child[]} content
 * @returns {Promise<boolean>}
 */
export function ask({ title, confirm }, ...content) {
    const dialog = el("dialog", { "aria-label": title }, el("h2", {}, title), ...content);
    dialog.append(el("div", { class: "buttons" },
        button(t(confirm ? "cancel" : "close"), () => dialog.close()),
        confirm && button(confirm, () => dialog.close("yes"), { class: "primary" })));
    document.body.appendChild(dialog).showModal();
    return new Promise((resolve) => dialog.addEventListener("close", () => {
        dialog.remove();
        resolve(dialog.returnValue === "yes");
    }));
}
