// Turns touches, clicks and keys on the board into changes to the draft, and shows where they aim.
// A finger is not exact, so it only aims, and a second tap confirms. A click or Enter plays an
// ordinary move at once.
import { pointName } from "../../report/board.js";
import { fill, last, svg } from "../../report/dom.js";
import { announce, toast } from "../common/notices.js";
import { t } from "../common/words.js";
import { moveText } from "../game/record.js";

/** @typedef {import("../../report/board.js").Board} Board */
/** @typedef {import("../../report/board.js").Point} Point */
/** @typedef {import("./draft.js").Draft} Draft */
/**
 * @typedef {object} BoardCommands
 * @property {() => Draft | null} draft Null while the board takes no points.
 * @property {() => import("../game/types.js").GameRecord} game
 * @property {(change: (draft: Draft) => void) => void} edit
 * @property {() => void} confirm
 */

/** @param {string | null} refusal */
function explain(refusal) {
    if (refusal && refusal !== "point-taken") toast(t(`reworded.${refusal}`));
}

/** @param {Board} board @param {BoardCommands} commands */
function listenToFingers(board, commands) {
    /** @type {{draft: Draft, index: number, confirms: boolean} | null} */
    let drag = null;
    board.element.addEventListener("pointerdown", (event) => {
        const draft = commands.draft(), point = board.pointAt(event);
        drag = null;
        if (event.pointerType === "mouse" || !event.isPrimary || !draft || !point) return;
        const held = draft.indexOf(point), index = held < 0 ? draft.nextIndex : held;
        drag = { draft, index, confirms: draft.isComplete && held === draft.nextIndex };
        commands.edit(() => explain(draft.put(point, index)));
    });
    board.element.addEventListener("pointermove", (event) => {
        const point = board.pointAt(event);
        if (!drag || drag.draft !== commands.draft()) return;
        const { draft, index } = drag;
        if (point && draft.indexOf(point) === index) return;
        drag.confirms = false;
        if (point && !draft.refusal(point, index)) commands.edit(() => draft.put(point, index));
    });
    board.element.addEventListener("pointerup", () => {
        if (drag?.confirms && drag.draft === commands.draft()) commands.confirm();
        drag = null;
    });
    board.element.addEventListener("pointercancel", () => drag = null);
}

/** @param {Point} point @param {BoardCommands} commands */
function pick(point, commands) {
    const draft = commands.draft();
    if (!draft) return;
    if (draft.isComplete && draft.indexOf(point) === draft.nextIndex) {
        commands.confirm();
        return;
    }
    const refusal = draft.refusal(point, draft.nextIndex);
    if (refusal) toast(t(`reworded.${refusal}`));
    else commands.edit(() => draft.put(point, draft.nextIndex));
    if (!refusal && !draft.game.step && !draft.isFoul) commands.confirm();
}

/** @param {Point} point @param {BoardCommands} commands */
function describe(point, commands) {
    const name = pointName(point), game = commands.game(), draft = commands.draft();
    if (game.moves.includes(name)) return moveText(game, game.moves.indexOf(name));
    let key = "cursor.empty";
    if (draft?.game.fouls.includes(name)) key = "cursor.foul";
    if (draft?.refusal(point, draft.nextIndex)) key = "cursor.barred";
    if (draft?.game.proposed.includes(name) && draft.task === "keep") key = "cursor.offered";
    if (draft && draft.indexOf(point) >= 0) key = "cursor.drafted";
    return t(key, { point: name });
}

/** @param {Board} board @param {BoardCommands} commands */
export function listenToBoard(board, commands) {
    let device = "keyboard";
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"]))
        board.element.addEventListener(type, (event) => device = event.pointerType);
    board.element.addEventListener("keydown", (event) => {
        device = "keyboard";
        if (["Backspace", "Escape"].includes(event.key)) commands.edit((draft) => draft.undo());
    });
    const isExact = () => device === "keyboard" || device === "mouse";
    board.listen({
        onPick: (point) => isExact() && pick(point, commands),
        onCursor(point) {
            if (!isExact()) board.cursor = null;
            if (point && device === "keyboard") announce(describe(point, commands));
        },
    });
    listenToFingers(board, commands);
}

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

/** The allowed area, a crosshair on the point that is aimed at, and its name, clear of the
 * finger. */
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
