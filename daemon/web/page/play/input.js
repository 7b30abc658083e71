// Turns touches, clicks and keys on the board into changes to the draft. A finger is not exact, so
// it only aims, and a second tap confirms. A click or Enter plays an ordinary move at once.
import { pointName } from "../../report/board.js";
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
