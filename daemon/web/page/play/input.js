// Turns touches, clicks and keys on the board into changes to the draft. A finger is not exact, so
// it only aims, and a second tap confirms. A click or Enter plays an ordinary move at once.
import { pointName } from "../../report/board.js";
import { t } from "../common/words.js";
import { announce, toast } from "../common/notices.js";
import { moveText } from "../game/facts.js";

/** @typedef {import("../../report/board.js").Board} Board */
/** @typedef {import("../../report/board.js").Point} Point */
/** @typedef {import("./draft.js").Draft} Draft */
/**
 * @typedef {object} Hand
 * @property {() => Draft | null} draft Null while the board takes no points.
 * @property {() => import("../game/types.js").GameRecord} game
 * @property {(change: (draft: Draft) => void) => void} edit
 * @property {() => void} confirm
 */

/** @param {string | null} objection */
function explain(objection) {
    if (objection && objection !== "point-taken") toast(t(`reworded.${objection}`));
}

/** @param {Board} board @param {Hand} hand */
function listenToFingers(board, hand) {
    /** @type {{draft: Draft, index: number, confirms: boolean} | null} */
    let grip = null;
    board.element.addEventListener("pointerdown", (event) => {
        const draft = hand.draft(), point = board.pointAt(event);
        grip = null;
        if (event.pointerType === "mouse" || !event.isPrimary || !draft || !point) return;
        const held = draft.indexOf(point), index = held < 0 ? draft.nextIndex : held;
        grip = { draft, index, confirms: draft.isComplete && held === draft.nextIndex };
        hand.edit(() => explain(draft.put(point, index)));
    });
    board.element.addEventListener("pointermove", (event) => {
        const point = board.pointAt(event);
        if (!grip || grip.draft !== hand.draft()) return;
        const { draft, index } = grip;
        if (point && draft.indexOf(point) === index) return;
        grip.confirms = false;
        if (point) hand.edit(() => draft.put(point, index));
    });
    board.element.addEventListener("pointerup", () => {
        if (grip?.confirms && grip.draft === hand.draft()) hand.confirm();
        grip = null;
    });
    board.element.addEventListener("pointercancel", () => grip = null);
}

/** @param {Point} point @param {Hand} hand */
function pick(point, hand) {
    const draft = hand.draft();
    if (!draft) return;
    if (draft.isComplete && draft.indexOf(point) === draft.nextIndex) {
        hand.confirm();
        return;
    }
    const objection = draft.objection(point, draft.nextIndex);
    if (objection) toast(t(`reworded.${objection}`));
    else hand.edit(() => draft.put(point, draft.nextIndex));
    if (!objection && !draft.game.step && !draft.isFoul) hand.confirm();
}

/** @param {Point} point @param {Hand} hand */
function describe(point, hand) {
    const name = pointName(point), game = hand.game(), draft = hand.draft();
    if (game.moves.includes(name)) return moveText(game, game.moves.indexOf(name));
    let key = "cursor.empty";
    if (draft?.game.fouls.includes(name)) key = "cursor.foul";
    if (draft?.objection(point, draft.nextIndex)) key = "cursor.barred";
    if (draft?.game.proposed.includes(name) && draft.task === "keep") key = "cursor.offered";
    if (draft && draft.indexOf(point) >= 0) key = "cursor.drafted";
    return t(key, { point: name });
}

/** @param {Board} board @param {Hand} hand */
export function listenToBoard(board, hand) {
    let device = "keyboard";
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"]))
        board.element.addEventListener(type, (event) => device = event.pointerType);
    board.element.addEventListener("keydown", (event) => {
        device = "keyboard";
        if (["Backspace", "Escape"].includes(event.key)) hand.edit((draft) => draft.undo());
    });
    const isExact = () => device === "keyboard" || device === "mouse";
    board.listen({
        onPick: (point) => isExact() && pick(point, hand),
        onCursor(point) {
            if (!isExact()) board.cursor = null;
            if (point && device === "keyboard") announce(describe(point, hand));
        },
    });
    listenToFingers(board, hand);
}
