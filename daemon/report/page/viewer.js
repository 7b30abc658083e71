// The board that replays one game, with its players, buttons and keys.
import { Board, pointName } from "./board.js";
import { el, fill, signButton } from "./dom.js";
import { ScoreGraph } from "./score-graph.js";
import { COLOURS, t } from "./words.js";

export class Viewer {
    constructor() {
        /** @type {import("./archive.js").Game | null} */
        this._game = null;
        /** @type {Board | null} */
        this._board = null;
        this._ply = 0;
        this._players = el("div", { class: "players" });
        this._stage = el("div");
        this._graph = new ScoreGraph((ply) => this._goTo(ply));
        this._caption = el("p", { class: "note" });
        this._status = el("output", { class: "ply" });
        this._slider = el("input", { type: "range", min: "0",
            "aria-label": t("report.move") });
        this._numbers = el("input", { type: "checkbox" });
        /** @type {[key: string, label: string, face: string, target: () => number][]} */
        this._steps = [
            ["Home", t("report.first-move"), "«", () => 0],
            ["ArrowLeft", t("report.previous-move"), "‹", () => this._ply - 1],
            ["ArrowRight", t("report.next-move"), "›", () => this._ply + 1],
            ["End", t("report.last-move"), "»", () => Infinity],
        ];
        const buttons = this._steps.map(([, label, face, target]) =>
            signButton(face, label, () => this._goTo(target())));
        this.element = el("div",
            { class: "viewer", tabindex: "0", role: "group", "aria-label": t("report.replay") },
            this._players, this._stage, this._graph.element, this._slider,
            el("div", { class: "controls" }, ...buttons, this._status,
                el("label", {}, this._numbers, t("report.numbers"))),
            this._caption);
        this._slider.addEventListener("input", () => this._goTo(this._slider.valueAsNumber));
        this._numbers.addEventListener("change", () => this._goTo(this._ply));
        this.element.addEventListener("keydown", (event) => this._press(event));
    }

    /** Shows its final position. @param {import("./archive.js").Game} game */
    open(game) {
        this._game = game;
        this._board = new Board({ size: game.size, marks: game.marks });
        fill(this._stage, this._board.element);
        this._slider.max = String(game.moves.length);
        fill(this._players, ...game.players.map((name, colour) => el("p", {},
            el("i", {
                class: `${game.marks ? "mark" : "stone"} ${colour ? "white" : "black"}`,
                role: "img", "aria-label": colour ? t("colour-white") : t("colour-black"),
            }), el("span", {}, name), el("b", {}, game.points[colour]))));
        const title = t("report.game-title", { match: game.match.number, game: game.number });
        fill(this._caption, el("a", { href: game.link }, title),
            ` · ${game.reason}`, game.choice && ` · Swap2: ${game.choice}`);
        this._goTo(Infinity);
    }

    /** @param {KeyboardEvent} event */
    _press(event) {
        const step = this._steps.find(([key]) => key === event.key);
        if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        this._goTo(step[3]());
    }

    /** @param {number} ply */
    _goTo(ply) {
        if (!this._game || !this._board) return;
        const { moves, line, scores, players, size } = this._game;
        this._ply = Math.max(0, Math.min(moves.length, ply));
        this._slider.value = String(this._ply);
        const shown = moves.slice(0, this._ply), stone = shown.filter(Boolean).pop();
        this._board.show({
            moves: shown,
            label: stone ? t("board-label", { size, point: pointName(stone) })
                : t("board-label-empty", { size }),
            numbers: this._numbers.checked,
            line: this._ply === moves.length ? line : null,
        });
        const label = t("report.score-graph", COLOURS);
        this._graph.show({ scores, names: players, label, ply: this._ply });
        const last = moves[this._ply - 1];
        const name = this._ply ? ` · ${last ? pointName(last) : t("report.pass")}` : "";
        this._status.value = moves.length
            ? `${this._ply} / ${moves.length}${name}` : t("report.no-moves");
    }
}
