// A graph of what two engines thought of their game, a line for each. It needs score-graph.css.
import { el, fill, svg } from "./dom.js";

/** @typedef {(number | null)[]} Scores One for each move, in the mover's view. */

/** As in arbiter/game/evaluation.h. */
const SCORE_WIN = 30000, SCORE_LONGEST_WIN = 500, SCORE_PER_LOGIT = 200;
/** So that the first moves of a live game do not stretch across the whole width. */
const FEWEST_COLUMNS = 10;

/** Such as "+35", or "−M12" for a loss in 12 moves. @param {number} score */
function evaluationText(score) {
    const sign = score > 0 ? "+" : score < 0 ? "−" : "", distance = SCORE_WIN - Math.abs(score);
    return sign + (distance <= SCORE_LONGEST_WIN ? `M${distance}` : Math.abs(score));
}

/** @param {number} score @param {number} move From 0. */
const forBlack = (score, move) => move % 2 ? -score : score;

/** From -1 at the top, where Black is sure to win, to 1. @param {number} score Black's. */
const heightOf = (score) => -Math.tanh(score / SCORE_PER_LOGIT / 2);

/** Its first point is doubled, so that one alone shows as a dot.
 * @param {Scores} scores @param {number} colour 0 for Black. */
function engineLine(scores, colour) {
    const points = scores.flatMap((score, move) => score === null || move % 2 !== colour ? []
        : [`${move + 1},${heightOf(forBlack(score, move)).toFixed(3)}`]);
    return svg("polyline", { class: `score-line ${colour ? "white" : "black"}`,
        points: [...points.slice(0, 1), ...points].join(" ") });
}

/** The engine's latest score among the first `ply` moves, for Black.
 * @param {Scores} scores @param {number} colour @param {number} ply */
function latestText(scores, colour, ply) {
    const move = ply - 1 - (ply + 1 + colour) % 2, score = scores[move] ?? null;
    return score === null ? "" : evaluationText(forBlack(score, move));
}

export class ScoreGraph {
    /** @param {(ply: number) => void} [onPick] Told the move that is clicked. */
    constructor(onPick) {
        this._columns = FEWEST_COLUMNS;
        this._plot = svg("svg", { preserveAspectRatio: "none", role: "img" });
        this._keys = ["black", "white"].map((side) => el("span", { class: `score-key ${side}` }));
        this._note = el("small");
        this.element = el("figure", { class: "score-graph", hidden: true },
            this._plot, el("figcaption", {}, ...this._keys, this._note));
        this._plot.addEventListener("click", (event) => {
            const { left, width } = this._plot.getBoundingClientRect();
            onPick?.(Math.round((event.clientX - left) / width * this._columns));
        });
    }

    /**
     * It hides itself for a game without scores.
     * @param {object} game
     * @param {Scores} game.scores
     * @param {string[]} game.names Black's first.
     * @param {string} game.label Says whose view it takes.
     * @param {number} [game.ply] How many moves the board shows.
     */
    show({ scores, names, label, ply = scores.length }) {
        this.element.hidden = scores.every((score) => score === null);
        if (this.element.hidden) return;
        this._columns = Math.max(FEWEST_COLUMNS, scores.length);
        this._plot.setAttribute("viewBox", `0 -1.1 ${this._columns} 2.2`);
        this._plot.setAttribute("aria-label", label);
        fill(this._plot,
            svg("line", { class: "score-axis", x1: 0, y1: 0, x2: this._columns, y2: 0 }),
            svg("line", { class: "score-cursor", x1: ply, y1: -1.1, x2: ply, y2: 1.1 }),
            engineLine(scores, 0), engineLine(scores, 1));
        this._keys.forEach((key, colour) => {
            key.textContent = `${names[colour]} ${latestText(scores, colour, ply)}`;
        });
        this._note.textContent = label;
    }
}
