// An SVG board that draws a position, with stones on the lines or X and O in the cells. It knows no
// rules. It needs board.css and theme.css, and imports nothing.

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

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
    node.append(...children);
    return node;
}

export class Board {
    #size;
    #marks;
    #say;
    #position = svg("g");
    #cursorLayer = svg("g");
    /** @type {Point | null} */
    #cursor = null;

    /**
     * @param {object} options
     * @param {number} options.size
     * @param {boolean} [options.marks] Draws X and O.
     * @param {(code: string, args: Record<string, string | number>) => string} [options.t] The
     *     page's words, for the label that a screen reader gives the board.
     */
    constructor({ size, marks = false, t: say }) {
        this.#say = say;
        this.#size = size;
        this.#marks = marks;
        /** The page puts this where it wants the board. */
        this.element = svg("svg", {
            class: marks ? "board marks" : "board",
            viewBox: `-1.4 -0.9 ${size + 1.3} ${size + 1.3}`,
            role: "img",
        }, this.#grid(), ...this.#stars(), ...this.#coordinates(), this.#position,
        this.#cursorLayer);
        this.show({ moves: [] });
    }

    /** @param {Position} position */
    show({ moves, numbers = false, line = null, markers = [] }) {
        const stones = moves.flatMap((point, i) => point
            ? [this.#stone(point, i % 2 ? "white" : "black", numbers ? i + 1 : 0)] : []);
        const last = moves.filter(Boolean).at(-1);
        const win = line ? [this.#winningLine(line)] : [];
        const ring = last ? [this.#frame(last, "board-last")] : [];
        // A mark is drawn over its cell's tint, and a stone under its ring.
        const layers = this.#marks ? [...ring, ...win, ...stones] : [...win, ...stones, ...ring];
        this.#position.replaceChildren(...layers, ...markers.map((m) => this.#marker(m)));
        const t = this.#say, size = this.#size;
        if (t) this.element.setAttribute("aria-label", last
            ? t("board-label", { size, point: pointName(last) })
            : t("board-label-empty", { size }));
    }

    get cursor() {
        return this.#cursor;
    }

    /** @param {Point | null} point */
    set cursor(point) {
        this.#cursor = point;
        this.#cursorLayer.replaceChildren(...(point ? [this.#frame(point, "board-cursor")] : []));
    }

    /** The point under a pointer, or null. @param {{clientX: number, clientY: number}} event */
    pointAt({ clientX, clientY }) {
        const matrix = /** @type {SVGSVGElement} */ (this.element).getScreenCTM();
        const at = new DOMPoint(clientX, clientY).matrixTransform(matrix?.inverse());
        const point = { x: Math.floor(at.x + 0.5), y: this.#size - 1 - Math.floor(at.y + 0.5) };
        return this.#contains(point) ? point : null;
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
            if (event.key in CURSOR_KEYS) move(this.#stepped(CURSOR_KEYS[event.key]));
            else if (this.#cursor && ["Enter", " "].includes(event.key)) onPick(this.#cursor);
            else return;
            event.preventDefault();
        });
    }

    /** @param {[number, number]} step */
    #stepped([right, up]) {
        const centre = Math.floor(this.#size / 2);
        if (!this.#cursor) return { x: centre, y: centre };
        const next = { x: this.#cursor.x + right, y: this.#cursor.y + up };
        return this.#contains(next) ? next : this.#cursor;
    }

    /** @param {Point} point */
    #contains({ x, y }) {
        return Math.min(x, y) >= 0 && Math.max(x, y) < this.#size;
    }

    /** @param {Point} point @param {string} kind @param {SVGElement[]} children */
    #at(point, kind, ...children) {
        const transform = `translate(${point.x} ${this.#size - 1 - point.y})`;
        return svg("g", { class: kind, transform, "data-point": pointName(point) }, ...children);
    }

    #grid() {
        const from = this.#marks ? -0.5 : 0, to = this.#size - 1 - from;
        let d = "";
        for (let at = from; at <= to; at++) d += `M${from} ${at}H${to}M${at} ${from}V${to}`;
        return svg("path", { class: "board-grid", d });
    }

    #stars() {
        if (this.#marks || this.#size < 11) return [];
        const far = this.#size - 4, middle = (this.#size - 1) / 2;
        const stars = [[3, 3], [3, far], [far, 3], [far, far]];
        if (this.#size % 2) stars.push([middle, middle]);
        return stars.map(([cx, cy]) => svg("circle", { class: "board-star", cx, cy, r: 0.09 }));
    }

    #coordinates() {
        const kind = { class: "board-coordinate", "aria-hidden": "true" };
        return Array.from({ length: this.#size }).flatMap((_, i) => [
            svg("text", { ...kind, x: i, y: this.#size - 0.1 }, columnName(i)),
            svg("text", { ...kind, x: -0.93, y: this.#size - 1 - i }, String(i + 1)),
        ]);
    }

    /** @param {Point} point @param {"black" | "white"} colour @param {number} number 0 for none */
    #stone(point, colour, number) {
        const shape = this.#marks && colour === "black"
            ? svg("path", { class: "board-shape", d: "M-.26-.26l.52.52m0-.52l-.52.52" })
            : svg("circle", { class: "board-shape", r: this.#marks ? 0.3 : 0.46 });
        const stone = this.#at(point, `board-stone ${colour}${number ? " numbered" : ""}`, shape);
        if (number) stone.append(svg("text", { class: "board-number" }, String(number)));
        return stone;
    }

    /** @param {Point} point @param {string} kind */
    #frame(point, kind) {
        return this.#at(point, kind, this.#marks
            ? svg("rect", { x: -0.5, y: -0.5, width: 1, height: 1 }) : svg("circle", { r: 0.46 }));
    }

    /** @param {[Point, Point]} ends */
    #winningLine([a, b]) {
        const top = this.#size - 1;
        return svg("line", { class: "board-win", x1: a.x, y1: top - a.y, x2: b.x, y2: top - b.y });
    }

    /** @param {Marker} marker */
    #marker({ point, ghost, label, kind }) {
        const node = ghost ? this.#stone(point, ghost, 0) : this.#at(point, "board-marker",
            label ? svg("text", {}, label) : svg("circle", { r: 0.14 }));
        if (ghost) node.classList.add("ghost");
        if (kind) node.classList.add(kind);
        return node;
    }
}
