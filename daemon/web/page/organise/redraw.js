// Redraws only what has changed, so that a result that arrives spoils no click, selection or focus.
import { byKey } from "../../report/dom.js";
import { language } from "../common/words.js";

/** @typedef {{signature: string, build: () => HTMLElement}} Part */

/** @type {WeakMap<Element, string>} */
const signatures = new WeakMap();

/**
 * @param {unknown} data All that the element and its handlers depend on.
 * @param {() => HTMLElement} build
 * @returns {Part}
 */
export const part = (data, build) => ({ signature: JSON.stringify([language(), data]), build });

/** Notes where the focus is; the function returned puts it back if a redraw has dropped it. */
function keepFocus() {
    const key = document.activeElement?.getAttribute("data-key");
    const fallback = document.activeElement?.closest("[data-focus-fallback]")
        ?.getAttribute("data-focus-fallback");
    const had = document.activeElement !== document.body;
    return () => {
        if (!had || document.activeElement !== document.body) return;
        const target = byKey(key) ?? byKey(fallback) ?? document.querySelector("main");
        target?.focus({ preventScroll: true });
    };
}

/** Makes these a node's children. @param {Element} node @param {(Part | false)[]} wanted */
export function show(node, wanted) {
    const restoreFocus = keepFocus();
    const parts = wanted.filter((each) => each !== false);
    parts.forEach(({ signature, build }, i) => {
        const old = node.children[i];
        if (old && signatures.get(old) === signature) return;
        const fresh = build();
        signatures.set(fresh, signature);
        if (old) old.replaceWith(fresh);
        else node.append(fresh);
    });
    while (node.children.length > parts.length) node.lastElementChild?.remove();
    restoreFocus();
}
