// The buttons under the board, for each kind of turn.
import { pointName } from "../../report/board.js";
import { button, el } from "../../report/dom.js";
import { icon } from "../common/icons.js";
import { t } from "../common/words.js";
import { colourAt, colourOf, sideName } from "../game/record.js";
import { sideBadge } from "../game/seat.js";
import { isSwapOpening } from "./guide.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("../game/types.js").Colour} Colour */
/**
 * @typedef {object} Commands
 * @property {(change: (draft: Draft) => void) => void} edit
 * @property {() => void} confirm
 * @property {(colour: Colour) => void} choose
 */

/** @type {["left" | "up" | "down" | "right", number, number][]} */
const NUDGES = [["left", -1, 0], ["up", 0, 1], ["down", 0, -1], ["right", 1, 0]];

/** @param {string} key @param {(Node | string)[]} title @param {string} note
 * @param {() => void} onclick */
function option(key, title, note, onclick) {
    return el("button", { type: "button", class: "option", "data-key": key, onclick },
        el("span", {}, ...title), el("small", {}, note));
}

/** @param {Draft} draft @param {Colour} colour */
function consequence({ game }, colour) {
    if (isSwapOpening(game))
        return t(colour === colourAt(game.moves.length) ? "choose.you-move" : "choose.they-move");
    return t(colour === colourOf(game, game.turn ?? "") ? "choose.stay" : "choose.swap");
}

/** @param {Draft} draft @param {Commands} commands */
function choices(draft, commands) {
    const { game, otherTask } = draft;
    const options = /** @type {Colour[]} */ (["black", "white"]).map((colour) => {
        const badge = sideBadge(game, colour);
        badge.setAttribute("aria-hidden", "true");
        return option(colour, [badge, t("choose.side", { side: sideName(game, colour) })],
            consequence(draft, colour), () => commands.choose(colour));
    });
    if (otherTask === "wait") return options;
    const count = game.step?.propose || (game.step?.stones ?? 0);
    return [...options, option("other", [t(`choose.${otherTask}`, { count })],
        t(`choose.${otherTask}.then`), () => commands.edit((it) => it.declinesChoice = true))];
}

/** @param {string} label @param {boolean} enabled @param {Commands} commands */
function confirmButton(label, enabled, commands) {
    return button(label, commands.confirm,
        { class: "primary wide", "data-key": "confirm", "aria-disabled": String(!enabled) });
}

/** @param {Draft} draft @param {Commands} commands */
function numberPicker(draft, commands) {
    /** @param {string} face @param {string} key @param {number} by */
    const stepper = (face, key, by) => button(face, () => commands.edit((it) => {
        it.number = Math.max(1, Math.min(it.game.step?.name_up_to ?? 1, it.number + by));
    }), { class: "square", "data-key": key, "data-repeats": true, "aria-label": t(`name.${key}`) });
    return [stepper("−", "fewer", -1), el("b", { class: "named" }, draft.number),
        stepper("+", "more", 1),
        confirmButton(t("confirm.name", { count: draft.number }), true, commands)];
}

/** @param {Draft} draft */
function confirmLabel(draft) {
    const { points, needed } = draft;
    if (needed > 1 && !draft.isComplete) return `${points.length} / ${needed}`;
    if (needed !== 1 || !points.length) return t("confirm");
    return t(`confirm.${draft.task}`, { point: pointName(points[0]) });
}

/** @param {Draft} draft @param {Commands} commands */
function pointButtons(draft, commands) {
    const idle = !draft.points.length;
    const nudges = NUDGES.map(([way, dx, dy]) =>
        button(icon(way), () => commands.edit((it) => it.nudge(dx, dy)), {
            "data-key": way, "aria-label": t(`nudge.${way}`), "aria-disabled": String(idle),
            "data-repeats": true,
        }));
    const undo = button(icon("undo"), () => commands.edit((it) => it.undo()), {
        class: "square", "data-key": "undo", "aria-label": t("undo"), title: t("undo"),
        "aria-disabled": String(idle && !draft.declinesChoice), "data-repeats": idle ? null : true,
    });
    return [undo, el("div", { class: "nudges" }, ...nudges),
        confirmButton(confirmLabel(draft), draft.isComplete, commands)];
}

/** @param {Draft} draft @param {Commands} commands */
export function turnButtons(draft, commands) {
    if (draft.task === "choose") return choices(draft, commands);
    return draft.task === "name" ? numberPicker(draft, commands) : pointButtons(draft, commands);
}
