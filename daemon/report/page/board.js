// An SVG board that draws a position, with stones on the lines or X and O in the cells. It judges
// nothing. It needs board.css and theme.css.
import { fill, svg } from "./dom.js";

/** @typedef {{x: number, y: number}} Point From 0, with row 0 at the bottom. */
/**
 * @typedef {object} Marker
 * @property {Point} point
 * @property {"black" | "white"} [ghost] A faint stone of that colour, in place of a dot.
 * @property {string} [label] A character or two, in place of a dot.
 * @property {string} [kind] A class, for the page's own stylesheet.
 */
/**
 * @typedef {object} Position
 * @property {(Point | null)[]} moves Black's first; null is a pass.
 * @property {string} label For a screen reader.
 * @property {boolean} [numbers] Whether each stone shows its move number.
 * @property {[Point, Point] | null} [line] The ends of the winning line.
 * @property {Marker[]} [markers]
 */

/** @type {Record<string, [number, number]>} */
const CURSOR_KEYS = {
    ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1],
};

/** @param {number} x */
const columnName = (x) => String.fromCharCode(97 + x);

/** Such as "h8". @param {Point} point */
export const pointName = ({ x, y }) => `${columnName(x)}${y + 1}`;

/** The point that a name such as "h8" means, or null for "pass". @param {string} name */
export function parsePoint(name) {
    return name === "pass" ? null : { x: name.charCodeAt(0) - 97, y: Number(name.slice(1)) - 1 };
}

/** Caro is played with X and O. @param {{rule: string}} game */
export const usesMarks = ({ rule }) => rule.startsWith("caro") || rule === "folk";

export class Board {
    /**
     * @param {object} options
     * @param {number} options.size
     * @param {boolean} [options.marks] Draws X and O.
     */
    constructor({ size, marks = false }) {
        this._position = svg("g");
        this._cursorLayer = svg("g");
        /** @type {Point | null} */
        this._cursor = null;
        this._size = size;
        this._marks = marks;
        /** The page puts this where it wants the board. */
        this.element = svg("svg", {
            class: marks ? "board marks" : "board",
            viewBox: `-1.4 -0.9 ${size + 1.3} ${size + 1.3}`,
            role: "img",
        }, this._grid(), ...this._stars(), ...this._coordinates(), this._position,
        this._cursorLayer);
        this.show({ moves: [], label: "" });
    }

    /** @param {Position} position */
    show({ moves, label, numbers = false, line = null, markers = [] }) {
        const stones = moves.flatMap((point, i) => point
            ? [this._stone(point, i % 2 ? "white" : "black", numbers ? i + 1 : 0)] : []);
        const last = moves.filter(Boolean).pop();
        const win = line ? [this._winningLine(line)] : [];
        const ring = last ? [this._frame(last, "board-last")] : [];
        // A mark is drawn over its cell's tint, and a stone under its ring.
        const layers = this._marks ? [...ring, ...win, ...stones] : [...win, ...stones, ...ring];
        fill(this._position, ...layers, ...markers.map((m) => this._marker(m)));
        this.element.setAttribute("aria-label", label);
    }

    get cursor() {
        return this._cursor;
    }

    /** @param {Point | null} point */
    set cursor(point) {
        this._cursor = point;
        fill(this._cursorLayer, ...(point ? [this._frame(point, "board-cursor")] : []));
    }

    /** The point under a pointer, or null. @param {{clientX: number, clientY: number}} event */
    pointAt({ clientX, clientY }) {
        const matrix = /** @type {SVGSVGElement} */ (this.element).getScreenCTM();
        const at = new DOMPoint(clientX, clientY).matrixTransform(matrix?.inverse());
        const point = { x: Math.floor(at.x + 0.5), y: this._size - 1 - Math.floor(at.y + 0.5) };
        return this._contains(point) ? point : null;
    }

    /**
     * Lets a mouse or the arrow keys move the cursor, and a click, a tap, Enter or Space pick.
     * @param {{onPick: (point: Point) => void, onCursor?: (point: Point | null) => void}} hooks
     */
    listen({ onPick, onCursor }) {
        /** @param {Point | null} point */
        const move = (point) => {
            this.cursor = point;
            onCursor?.(point);
        };
        this.element.setAttribute("tabindex", "0");
        this.element.setAttribute("role", "application");
        this.element.addEventListener("pointermove", (event) => move(this.pointAt(event)));
        this.element.addEventListener("pointerleave", () => move(null));
        this.element.addEventListener("click", (event) => {
            const point = this.pointAt(event);
            if (point) onPick(point);
        });
        this.element.addEventListener("keydown", (event) => {
            if (event.key in CURSOR_KEYS) move(this._stepped(CURSOR_KEYS[event.key]));
            else if (this._cursor && ["Enter", " "].includes(event.key)) onPick(this._cursor);
            else return;
            event.preventDefault();
        });
    }

    /** @param {[number, number]} step */
    _stepped([right, up]) {
        const centre = Math.floor(this._size / 2);
        if (!this._cursor) return { x: centre, y: centre };
        const next = { x: this._cursor.x + right, y: this._cursor.y + up };
        return this._contains(next) ? next : this._cursor;
    }

    /** @param {Point} point */
    _contains({ x, y }) {
        return Math.min(x, y) >= 0 && Math.max(x, y) < this._size;
    }

    /** @param {Point} point @param {string} kind @param {SVGElement[]} children */
    _at(point, kind, ...children) {
        const transform = `translate(${point.x} ${this._size - 1 - point.y})`;
        return svg("g", { class: kind, transform, "data-point": pointName(point) }, ...children);
    }

    _grid() {
        const from = this._marks ? -0.5 : 0, to = this._size - 1 - from;
        let d = "";
        for (let at = from; at <= to; at++) d += `M${from} ${at}H${to}M${at} ${from}V${to}`;
        return svg("path", { class: "board-grid", d });
    }

    _stars() {
        if (this._marks || this._size < 11) return [];
        const far = this._size - 4, middle = (this._size - 1) / 2;
        const stars = [[3, 3], [3, far], [far, 3], [far, far]];
        if (this._size % 2) stars.push([middle, middle]);
        return stars.map(([cx, cy]) => svg("circle", { class: "board-star", cx, cy, r: 0.09 }));
    }

    _coordinates() {
        const kind = { class: "board-coordinate", "aria-hidden": "true" };
        return Array.from({ length: this._size }).flatMap((_, i) => [
            svg("text", { ...kind, x: i, y: this._size - 0.1 }, columnName(i)),
            svg("text", { ...kind, x: -0.93, y: this._size - 1 - i }, String(i + 1)),
        ]);
    }

    /** @param {Point} point @param {"black" | "white"} colour @param {number} number 0 for none */
    _stone(point, colour, number) {
        const shape = this._marks && colour === "black"
            ? svg("path", { class: "board-shape", d: "M-.26-.26l.52.52m0-.52l-.52.52" })
            : svg("circle", { class: "board-shape", r: this._marks ? 0.3 : 0.46 });
        const stone = this._at(point, `board-stone ${colour}${number ? " numbered" : ""}`, shape);
        if (number) stone.append(svg("text", { class: "board-number" }, String(number)));
        return stone;
    }

    /** @param {Point} point @param {string} kind */
    _frame(point, kind) {
        return this._at(point, kind, this._marks
            ? svg("rect", { x: -0.5, y: -0.5, width: 1, height: 1 }) : svg("circle", { r: 0.46 }));
    }

    /** @param {[Point, Point]} ends */
    _winningLine([a, b]) {
        const top = this._size - 1;
        return svg("line", { class: "board-win", x1: a.x, y1: top - a.y, x2: b.x, y2: top - b.y });
    }

    /** @param {Marker} marker */
    _marker({ point, ghost, label, kind }) {
        const node = ghost ? this._stone(point, ghost, 0) : this._at(point, "board-marker",
            label ? svg("text", {}, label) : svg("circle", { r: 0.14 }));
        if (ghost) node.classList.add("ghost");
        if (kind) node.classList.add(kind);
        return node;
    }
}
