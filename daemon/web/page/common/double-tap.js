// A double tap presses once. Its second half would press the same button again, or whichever has
// taken that one's place, so for a moment after a press an invisible shield covers the spot.
import { el } from "../../report/dom.js";

const DOUBLE_TAP_MS = 500;

/** Not a button that is meant to be pressed again and again. @param {Event} event */
const isGuarded = ({ target }) =>
    target instanceof Element && target.closest("button:not([data-repeats]), a[href]") !== null;

/** @param {MouseEvent} event */
function cover({ clientX, clientY }) {
    // It leaves the focus where it is.
    const shield = el("div", { class: "shield", onmousedown: (event) => event.preventDefault() });
    Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
    document.body.append(shield);
    setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
}

export function guardAgainstDoubleTaps() {
    // A click that a key has made counts no taps.
    addEventListener("click", (event) => {
        if (event.detail > 0 && isGuarded(event)) cover(event);
    }, true);
    addEventListener("keydown", (event) => {
        if (event.repeat && event.key === "Enter" && isGuarded(event)) event.preventDefault();
    }, true);
}
