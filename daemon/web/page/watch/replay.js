// A large board that steps through a game. At the last move it follows a live one.
import { button, el, setText } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { t } from "../common/words.js";
import { boardFor, showGame } from "../game/position.js";
import { isLive, moveText } from "../game/record.js";

/** @typedef {import("../game/types.js").GameRecord} GameRecord */

/** @type {[name: "first" | "left" | "right" | "last", key: string, by: number][]} */
const STEPS = [["first", "Home", -Infinity], ["left", "ArrowLeft", -1], ["right", "ArrowRight", 1],
    ["last", "End", Infinity]];

export class Replay {
    boardArea = el("div", { class: "replay-board" });
    controls = el("div", { class: "stack replay-controls" });
    /** @type {GameRecord | null} */
    #game = null;
    /** @type {import("../../report/board.js").Board | null} */
    #board = null;
    /** Infinity follows the game. */
    #ply = Infinity;
    #slider = el("input", { type: "range", min: 0, "aria-label": t("replay.move") });
    #numbers = el("input", { type: "checkbox", onchange: () => this.#draw() });
    #status = el("output", { class: "soft" });

    constructor() {
        this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
        const steps = STEPS.map(([name, , by]) => button(icon(name), () => this.#step(by),
            { "aria-label": t(`replay.${name}`), "data-key": name }));
        this.controls.append(this.#slider, el("div", { class: "buttons" }, ...steps),
            el("div", { class: "title" }, this.#status,
                el("label", {}, this.#numbers, t("replay.numbers"))));
    }

    /** @param {GameRecord} game */
    show(game) {
        if (game.game !== this.#game?.game) this.#ply = Infinity;
        this.#game = game;
        if (!this.#board) {
            this.#board = boardFor(game);
            this.boardArea.append(this.#board.element);
        }
        this.#draw();
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const step = STEPS.find(([, key]) => key === event.key);
        if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
        if (event.target instanceof HTMLSelectElement) return;
        event.preventDefault();
        this.#step(step[2]);
    }

    /** @param {number} by */
    #step(by) {
        this.#goTo(Math.min(this.#ply, this.#game?.moves.length ?? 0) + by);
    }

    /** @param {number} ply */
    #goTo(ply) {
        this.#ply = ply >= (this.#game?.moves.length ?? 0) ? Infinity : Math.max(0, ply);
        this.#draw();
    }

    #draw() {
        const game = this.#game;
        if (!game || !this.#board) return;
        const { length } = game.moves, ply = Math.min(this.#ply, length);
        showGame(this.#board, game, { ply, numbers: this.#numbers.checked });
        this.#slider.max = String(length);
        this.#slider.value = String(ply);
        // Engines move faster than a screen reader speaks.
        const isRapid = isLive(game) && game.players.every((player) => player.engine);
        this.#status.setAttribute("aria-live", isRapid && ply === length ? "off" : "polite");
        setText(this.#status, `${ply} / ${length}${ply ? ` · ${moveText(game, ply - 1)}` : ""}`);
    }
}
