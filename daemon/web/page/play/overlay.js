// What is drawn on the board while a turn is made up: the allowed area, a crosshair on the point
// that is aimed at, and that point's name, clear of the finger.
import { pointName, svg } from "../../report/board.js";
import { fill, last } from "../common/dom.js";

/** @typedef {import("../../report/board.js").Point} Point */

/** @param {import("../game/types.js").Area} area @param {number} size */
function shade({ inside, outside }, size) {
    const x = Math.floor(size / 2), y = size - 1 - x;
    /** @param {number} side */
    const square = (side) => `M${x - side / 2} ${y - side / 2}h${side}v${side}h${-side}z`;
    const whole = `M-.5-.5h${size}v${size}h${-size}z`;
    const d = (inside && inside < size ? square(inside) : whole) + (outside ? square(outside) : "");
    return svg("path", { class: "allowed", d });
}

/** @param {Point} point @param {number} size */
function crosshair(point, size) {
    const { x } = point, y = size - 1 - point.y, end = size - 0.5;
    const d = `M-.5 ${y}H${x - 0.5}m1 0H${end}M${x}-.5V${y - 0.5}m0 1V${end}`;
    return svg("g", { class: "crosshair" }, svg("path", { d }),
        svg("rect", { x: x - 0.5, y: y - 0.5, width: 1, height: 1, rx: 0.12 }));
}

/** @param {Point} point @param {number} size */
function nameTag(point, size) {
    const scale = size / 19, row = size - 1 - point.y, reach = 0.5 + 2 * scale;
    const x = Math.max(scale - 0.5, Math.min(size - 0.5 - scale, point.x));
    const y = row < reach ? row + reach : row - reach;
    return svg("g", { class: "name-tag", transform: `translate(${x} ${y}) scale(${scale})` },
        svg("rect", { x: -1, y: -0.55, width: 2, height: 1.1, rx: 0.3 }),
        svg("text", {}, pointName(point)));
}

export class Overlay {
    /** @param {import("../../report/board.js").Board} board */
    constructor(board) {
        this._under = svg("g", { "aria-hidden": "true" });
        this._over = svg("g", { "aria-hidden": "true" });
        board.element.prepend(this._under);
        board.element.append(this._over);
    }

    /** @param {import("./draft.js").Draft | null} draft */
    show(draft) {
        const size = draft?.game.size ?? 0;
        const area = draft?.area(draft.nextIndex), aim = last(draft?.points ?? []);
        fill(this._under, ...(area ? [shade(area, size)] : []));
        fill(this._over, ...(aim ? [crosshair(aim, size), nameTag(aim, size)] : []));
    }
}
