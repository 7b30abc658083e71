// A large board that steps through a game. At the last move it follows a live one.
import { button, el, setText } from "../../report/dom.js";
import { ScoreGraph } from "../../report/score-graph.js";
import { icon } from "../common/icons.js";
import { t } from "../common/words.js";
import { boardFor, showGame } from "../game/position.js";
import { isLive, moveText, sideName } from "../game/record.js";

/** @typedef {import("../game/types.js").GameRecord} GameRecord */

/** @type {[name: "first" | "left" | "right" | "last", key: string, by: number][]} */
const STEPS = [["first", "Home", -Infinity], ["left", "ArrowLeft", -1], ["right", "ArrowRight", 1],
    ["last", "End", Infinity]];

/** As the graph of scores takes it. @param {GameRecord} game */
export const scoresOf = (game) => ({
    scores: game.scores, names: [game.black, game.white],
    label: t("score-graph", { black: sideName(game, "black") }),
});

export class Replay {
    constructor() {
        this.boardArea = el("div", { class: "replay-board" });
        this.controls = el("div", { class: "stack replay-controls" });
        /** @type {GameRecord | null} */
        this._game = null;
        /** @type {import("../../report/board.js").Board | null} */
        this._board = null;
        /** Infinity follows the game. */
        this._ply = Infinity;
        this._graph = new ScoreGraph((ply) => this._goTo(ply));
        this._slider = el("input", { type: "range", min: 0, "aria-label": t("replay.move") });
        this._numbers = el("input", { type: "checkbox", onchange: () => this._draw() });
        this._status = el("output", { class: "soft" });
        this._slider.addEventListener("input", () => this._goTo(this._slider.valueAsNumber));
        const steps = STEPS.map(([name, , by]) => button(icon(name), () => this._step(by),
            { "aria-label": t(`replay.${name}`), "data-key": name, "data-repeats": true }));
        this.controls.append(this._slider, el("div", { class: "buttons" }, ...steps),
            el("div", { class: "title" }, this._status,
                el("label", {}, this._numbers, t("replay.numbers"))));
    }

    /** @param {GameRecord} game */
    show(game) {
        if (game.game !== this._game?.game) this._ply = Infinity;
        this._game = game;
        if (!this._board) {
            this._board = boardFor(game);
            this.boardArea.append(this._board.element, this._graph.element);
        }
        this._draw();
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const step = STEPS.find(([, key]) => key === event.key);
        if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
        if (event.target instanceof HTMLSelectElement) return;
        event.preventDefault();
        this._step(step[2]);
    }

    /** @param {number} by */
    _step(by) {
        this._goTo(Math.min(this._ply, this._game?.moves.length ?? 0) + by);
    }

    /** @param {number} ply */
    _goTo(ply) {
        this._ply = ply >= (this._game?.moves.length ?? 0) ? Infinity : Math.max(0, ply);
        this._draw();
    }

    _draw() {
        const game = this._game;
        if (!game || !this._board) return;
        const { length } = game.moves, ply = Math.min(this._ply, length);
        showGame(this._board, game, { ply, numbers: this._numbers.checked });
        this._graph.show({ ...scoresOf(game), ply });
        this._slider.max = String(length);
        this._slider.value = String(ply);
        // Engines move faster than a screen reader speaks.
        const isRapid = isLive(game) && game.players.every((player) => player.engine);
        this._status.setAttribute("aria-live", isRapid && ply === length ? "off" : "polite");
        setText(this._status, `${ply} / ${length}${ply ? ` · ${moveText(game, ply - 1)}` : ""}`);
    }
}
