// Modal dialogs. Old phones know <dialog> only as a name, so all that it does is done here.
import { button, byKey, el, last } from "../../report/dom.js";
import { t } from "./words.js";

/** @typedef {import("../../report/dom.js").Child} Child */
/** @typedef {{element: HTMLElement, close: () => void, closed: Promise<void>}} Dialog */

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex='0']";

/** The last is on top. @type {Dialog[]} */
const dialogs = [];

/** @param {HTMLElement} element */
const controlsOf = (element) =>
    /** @type {HTMLElement[]} */ ([...element.querySelectorAll(CONTROLS)])
        .filter((control) => !control.matches(":disabled") && control.getClientRects().length > 0);

addEventListener("keydown", (event) => {
    const top = last(dialogs);
    if (top && event.key === "Escape") top.close();
    if (!top || event.key !== "Tab") return;
    const controls = controlsOf(top.element), focused = document.activeElement;
    if (event.shiftKey) controls.reverse();
    const isAmongThem = focused !== top.element && top.element.contains(focused);
    if (isAmongThem && focused !== last(controls)) return;
    event.preventDefault();
    controls[0]?.focus();
});

/** @param {Element | null} opener A redraw may have put another with its key in its place. */
function giveFocusBack(opener) {
    const own = opener?.isConnected ? opener : byKey(opener?.getAttribute("data-key"));
    const target = own ?? document.querySelector("main");
    /** @type {HTMLElement | null} */ (target)?.focus({ preventScroll: true });
}

/** @param {string} title @param {Child[]} content @returns {Dialog} */
export function openDialog(title, ...content) {
    const opener = document.activeElement;
    const element = el("dialog",
        { open: true, role: "dialog", "aria-modal": "true", "aria-label": title, tabindex: -1 },
        el("h2", {}, title), ...content);
    const backdrop = el("div", { class: "backdrop" }, element);
    let resolveClosed = () => {};
    /** @type {Dialog} */
    const dialog = {
        element,
        closed: new Promise((resolve) => resolveClosed = resolve),
        close() {
            if (!dialogs.includes(dialog)) return;
            const wasOnTop = dialog === last(dialogs);
            dialogs.splice(dialogs.indexOf(dialog), 1);
            backdrop.remove();
            if (wasOnTop) giveFocusBack(opener);
            resolveClosed();
        },
    };
    dialogs.push(dialog);
    document.body.append(backdrop);
    const controls = controlsOf(element);
    (controls.find((it) => it.hasAttribute("autofocus")) ?? controls[0] ?? element).focus();
    return dialog;
}

export function closeDialogs() {
    while (dialogs.length) last(dialogs)?.close();
}

/**
 * Shows a dialog, and resolves to whether the user pressed `confirm`.
 * @param {{title: string, confirm?: string}} labels Without `confirm` it can only be closed.
 * @param {Child[]} content
 */
export async function ask({ title, confirm }, ...content) {
    let isConfirmed = false;
    /** @param {boolean} yes */
    const answer = (yes) => () => {
        isConfirmed = yes;
        dialog.close();
    };
    const dialog = openDialog(title, ...content, el("div", { class: "buttons" },
        button(t(confirm ? "cancel" : "close"), answer(false)),
        confirm && button(confirm, answer(true), { class: "primary" })));
    await dialog.closed;
    return isConfirmed;
}
