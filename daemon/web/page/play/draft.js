// A turn that is being made up and has not been sent: its points, or the number to name.
import { parsePoint, pointName } from "../../report/board.js";
import { last } from "../../report/dom.js";
import { colourAt } from "../game/record.js";

/** @typedef {import("../../report/board.js").Point} Point */
/** @typedef {import("../game/types.js").OwnGame} OwnGame */
/** @typedef {"wait" | "choose" | "name" | "place" | "propose" | "keep"} Task */

/** Changes with every turn, and not with a clock or an offer. @param {OwnGame} game */
export const turnKey = (game) => JSON.stringify(
    [game.id, game.started, game.turn, game.moves.length, game.step, game.decisions.length]);

/** A point's eight images, as the board is turned and mirrored.
 * @param {Point} point @param {number} size */
function images({ x, y }, size) {
    const far = size - 1;
    return [[x, y], [y, x]].flatMap(([a, b]) => [[a, b], [far - a, b], [a, far - b],
        [far - a, far - b]]).map(([a, b]) => pointName({ x: a, y: b }));
}

/** Whether the image with that number leaves the position as it is.
 * @param {OwnGame} game @param {number} image */
const keepsPosition = ({ moves, size }, image) => moves.every((name, ply) => {
    const point = parsePoint(name);
    return !point || moves.indexOf(images(point, size)[image]) % 2 === ply % 2;
});

export class Draft {
    /** @param {OwnGame} game */
    constructor(game) {
        /** The last is the one that can be moved. @type {Point[]} */
        this.points = [];
        this.number = 1;
        /** Where a step allows both, the player would rather place stones than choose a colour. */
        this.declinesChoice = false;
        this._began = performance.now();
        this.game = game;
    }

    /** @returns {Task} */
    get task() {
        if (this.game.actions.includes("choose") && !this.declinesChoice) return "choose";
        return this.otherTask;
    }

    /** What may be done apart from choosing a colour. @returns {Task} */
    get otherTask() {
        /** @type {Task[]} */
        const tasks = ["place", "propose", "keep", "name"];
        return tasks.find((task) => this.game.actions.includes(task)) ?? "wait";
    }

    /** How many points the task takes. */
    get needed() {
        const { step } = this.game;
        /** @type {Partial<Record<Task, number>>} */
        const counts = { place: step?.stones ?? 1, propose: step?.propose, keep: 1 };
        return counts[this.task] ?? 0;
    }

    get isComplete() {
        return this.needed > 0 && this.points.length === this.needed;
    }

    /** Which of the points a touch of the board would set. */
    get nextIndex() {
        return Math.min(this.points.length, this.needed - 1);
    }

    get thinkMs() {
        return Math.round(performance.now() - this._began);
    }

    /** @param {number} index */
    colour(index) {
        return colourAt(this.game.moves.length + (this.task === "place" ? index : 0));
    }

    /** Null for anywhere. @param {number} index */
    area(index) {
        const area = this.task === "place" ? this.game.step?.areas[index] : null;
        return area && (area.inside || area.outside) ? area : null;
    }

    /** @param {Point} point */
    indexOf(point) {
        return this.points.findIndex(({ x, y }) => x === point.x && y === point.y);
    }

    /** Whether the point that was set last would lose at once. */
    get isFoul() {
        const aim = last(this.points);
        return !!aim && this.colour(0) === "black" && this.game.fouls.includes(pointName(aim));
    }

    /** Two offered fifth moves that the daemon would refuse as one, by name; or none. */
    get symmetricPair() {
        const names = this.task === "propose" ? this.points.map(pointName) : [];
        for (const [i, name] of names.entries()) {
            const twin = images(this.points[i], this.game.size).find((image, number) =>
                names.slice(0, i).includes(image) && keepsPosition(this.game, number));
            if (twin) return [twin, name];
        }
        return [];
    }

    /** Why not, as the daemon's code; or null. @param {Point} point @param {number} index */
    refusal(point, index) {
        const name = pointName(point);
        if (this.game.moves.includes(name) || ![-1, index].includes(this.indexOf(point)))
            return "point-taken";
        if (this.task === "keep" && !this.game.proposed.includes(name)) return "fifth-not-proposed";
        const { inside, outside } = this.area(index) ?? { inside: 0, outside: 0 };
        const centre = Math.floor(this.game.size / 2);
        const side = 2 * Math.max(Math.abs(point.x - centre), Math.abs(point.y - centre)) + 1;
        return side <= outside || (inside && side > inside) ? "outside-area" : null;
    }

    /** @param {Point} point @param {number} index @returns {string | null} The refusal. */
    put(point, index) {
        const refusal = this.refusal(point, index);
        if (!refusal) this.points[index] = point;
        return refusal;
    }

    /** Moves the last point to the next free one that way. @param {number} dx @param {number} dy */
    nudge(dx, dy) {
        const index = this.points.length - 1;
        if (index < 0) return;
        let { x, y } = this.points[index];
        do {
            x += dx;
            y += dy;
            if (Math.min(x, y) < 0 || Math.max(x, y) >= this.game.size) return;
        } while (this.put({ x, y }, index));
    }

    undo() {
        if (!this.points.pop()) this.declinesChoice = false;
    }
}
