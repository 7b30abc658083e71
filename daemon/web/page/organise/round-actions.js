// What the organiser may do to a whole round.
import { t } from "../common/words.js";
import { act, change } from "./commands.js";
import { action, askForm, openMenu } from "./dialogs.js";
import { field, select, tick } from "./fields.js";

/** @typedef {import("./types.js").Round} Round */

/** @param {string} tournament @param {Round} round */
export function swapPlayers(tournament, { round, matches }) {
    const names = matches.flatMap((match) => match.players);
    /** @type {import("./fields.js").Choices} */
    const choices = names.map((name) => [name, name]);
    askForm({ title: t("swap"), confirm: t("swap.confirm"), text: t("swap.hint") }, [
        field(t("swap.player"), select("player", choices)),
        field(t("swap.other"), select("other", choices, names[1])),
        tick({ name: "force" }, t("swap.force")),
    ], ({ player, other, force }) =>
        change("swap", { tournament, round, player, other, force: Boolean(force) }));
}

/** @param {import("./types.js").Tournament} status @param {Round} shown */
export function openRoundMenu({ tournament, format, rounds }, { round, matches }) {
    const open = matches.filter((match) => !match.over);
    const canRepair = ["swiss", "knockout"].includes(format) && round === rounds.at(-1)?.round
        && matches.every((match) => match.bye || !match.started);
    /** @param {string} key @param {string} command
     * @param {import("./commands.js").Parameters} parameters */
    const asked = (key, command, parameters) => action(key, () => askForm(
        { title: t(key), confirm: t(key), text: t(`${key}.hint`) }, [],
        () => change(command, parameters)));
    openMenu(t("round", { round }), [
        open.some((match) => !match.on_paper) && asked("paper", "paper", { tournament, round }),
        open.some((match) => match.on_paper)
            && action("phones", () => act("paper", { tournament, round, undo: true })),
        canRepair && asked("repair", "repair", { tournament }),
    ]);
}
