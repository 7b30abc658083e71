// The board that replays one game, with its players, buttons and keys.
import { Board, pointName } from "./board.js";
import { button, element } from "./dom.js";
import { t } from "./words.js";

export class Viewer {
    /** @type {import("./archive.js").Game | null} */
    #game = null;
    /** @type {Board | null} */
    #board = null;
    #ply = 0;
    #players = element("div", { class: "players" });
    #stage = element("div");
    #caption = element("p", { class: "note" });
    #status = element("output", { class: "ply" });
    #slider = element("input", { type: "range", min: "0", "aria-label": t("report.move") });
    #numbers = element("input", { type: "checkbox" });

    /** @type {[key: string, label: string, face: string, target: () => number][]} */
    #steps = [
        ["Home", t("report.first-move"), "«", () => 0],
        ["ArrowLeft", t("report.previous-move"), "‹", () => this.#ply - 1],
        ["ArrowRight", t("report.next-move"), "›", () => this.#ply + 1],
        ["End", t("report.last-move"), "»", () => Infinity],
    ];

    constructor() {
        const buttons = this.#steps.map(([, label, face, target]) =>
            button(label, () => this.#goTo(target()), face));
        this.element = element("div",
            { class: "viewer", tabindex: "0", role: "group", "aria-label": t("report.replay") },
            this.#players, this.#stage, this.#slider,
            element("div", { class: "controls" }, ...buttons, this.#status,
                element("label", {}, this.#numbers, t("report.numbers"))),
            this.#caption);
        this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
        this.#numbers.addEventListener("change", () => this.#goTo(this.#ply));
        this.element.addEventListener("keydown", (event) => this.#press(event));
    }

    /** Shows its final position. @param {import("./archive.js").Game} game */
    open(game) {
        this.#game = game;
        this.#board = new Board({ size: game.size, marks: game.marks, t });
        this.#stage.replaceChildren(this.#board.element);
        this.#slider.max = String(game.moves.length);
        this.#players.replaceChildren(...game.players.map((name, colour) => element("p", {},
            element("i", {
                class: `${game.marks ? "mark" : "stone"} ${colour ? "white" : "black"}`,
                role: "img", "aria-label": colour ? t("colour-white") : t("colour-black"),
            }), element("span", {}, name), element("b", {}, game.points[colour]))));
        const title = t("report.game-title", { match: game.match.number, game: game.number });
        this.#caption.replaceChildren(element("a", { href: game.link }, title),
            ` · ${game.reason}`, game.choice && ` · Swap2: ${game.choice}`);
        this.#goTo(Infinity);
    }

    /** @param {KeyboardEvent} event */
    #press(event) {
        const step = this.#steps.find(([key]) => key === event.key);
        if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        this.#goTo(step[3]());
    }

    /** @param {number} ply */
    #goTo(ply) {
        if (!this.#game || !this.#board) return;
        const { moves, line } = this.#game;
        this.#ply = Math.max(0, Math.min(moves.length, ply));
        this.#slider.value = String(this.#ply);
        this.#board.show({
            moves: moves.slice(0, this.#ply),
            numbers: this.#numbers.checked,
            line: this.#ply === moves.length ? line : null,
        });
        const last = moves[this.#ply - 1];
        const name = this.#ply ? ` · ${last ? pointName(last) : t("report.pass")}` : "";
        this.#status.value = moves.length
            ? `${this.#ply} / ${moves.length}${name}` : t("report.no-moves");
    }
}
