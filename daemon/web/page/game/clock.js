// A time that counts down by itself. One timer serves all the clocks of a page.
import { el, setText } from "../../report/dom.js";

export const LOW_MS = 10000;
const TICK_MS = 50;

/** @type {Set<Clock>} */
const running = new Set();
setInterval(() => {
    for (const clock of running) {
        if (clock.element.isConnected) clock.draw();
        else running.delete(clock);
    }
}, TICK_MS);

/** Such as "1:02:03", "0:40" or "9.5". @param {number} ms */
export function timeText(ms) {
    if (ms < LOW_MS) return (Math.floor(ms / 100) / 10).toFixed(1);
    const seconds = Math.floor(ms / 1000), minutes = Math.floor(seconds / 60);
    /** @param {number} count */
    const two = (count) => String(count % 60).padStart(2, "0");
    const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
    return `${lead}:${two(seconds)}`;
}

export class Clock {
    constructor() {
        this.element = el("span", { class: "clock", role: "timer" });
        /** @type {number | null} */
        this._ms = null;
        /** @type {number | null} */
        this._since = null;
    }

    /**
     * @param {number | null} ms null shows nothing.
     * @param {number | null} since When `ms` was true, by performance.now(); null if it stands.
     */
    set(ms, since) {
        this._ms = ms;
        this._since = ms === null ? null : since;
        if (this._since === null) running.delete(this);
        else running.add(this);
        this.draw();
    }

    draw() {
        const spent = this._since === null ? 0 : performance.now() - this._since;
        const left = Math.max(0, (this._ms ?? 0) - spent);
        setText(this.element, this._ms === null ? "" : timeText(left));
        this.element.classList.toggle("low", this._since !== null && left < LOW_MS);
    }
}

/** Until the flag falls; null for never. @param {import("./types.js").Player} player */
export function timeLeft({ game_ms, turn_ms }) {
    const left = Math.min(game_ms ?? Infinity, turn_ms ?? Infinity);
    return left === Infinity ? null : left;
}

/** Whether the turn's limit comes before the game's.
 * @param {import("./types.js").Player} player */
export const hasTwoClocks = (player) => timeLeft(player) !== player.game_ms;
