// The way from a tournament to its finals: play-offs, the next step, and what finals inherit.
import { button } from "../../../report/dom.js";
import { groupTitle } from "../../common/standings.js";
import { t } from "../../common/words.js";
import { send } from "../commands.js";
import { askForm, field, openMenu, select } from "../forms.js";
import { act, propose } from "../propose.js";
import { linkTo } from "../route.js";
import { valuesFor } from "../setup/fields.js";

/** @typedef {import("../types.js").Report} Report */

/** The controls that show what finals inherit. The daemon gives them the rest, such as a book. */
const INHERITED = ["rule", "size", "opening", "length", "best_of", "games", "clock", "move_time",
    "game_time", "increment", "stake", "on_paper", "season", "boards"];

/** @param {string} tournament @returns {Promise<import("../forms.js").Values>} */
export async function inheritedValues(tournament) {
    const values = valuesFor((await send("status", { tournament, round: 1 })).settings);
    return Object.fromEntries(INHERITED.filter((key) => key in values)
        .map((key) => [key, values[key]]));
}

/** The places that he leaves open stay level. @param {string} tournament @param {string[]} names */
function askPlayOff(tournament, names) {
    /** @type {import("../forms.js").Choices} */
    const choices = [["", "–"], ...names.map((name) => /** @type {[string, string]} */ (
        [name, name]))];
    const places = names.slice(1, 9).map((_, i) => {
        const control = select(`place ${i}`, choices);
        control.required = i === 0;
        return field(t("play-off.place", { place: i + 1 }), control);
    });
    askForm({ title: t("play-off"), confirm: t("save"), text: t("play-off.hint") }, places,
        (values) => propose("play-off",
            { tournament, players: Object.values(values).filter(Boolean) }));
}

/** Those who share a rank in a group, and then those who share one overall.
 * @param {Report} report */
function sharedRanks(report) {
    /** @type {import("../../common/standings.js").GroupRow[]} */
    const rows = /** @type {any} */ (report).teams ?? report.standings;
    /** @type {Map<string, string[]>} */
    const ranks = new Map();
    for (const { name, rank, group, group_rank: own } of rows) {
        const inGroup = group
            && `${groupTitle(group)} · ${t("play-off.rank", { rank: own ?? 0 })}`;
        for (const label of [inGroup, t("play-off.rank", { rank })])
            if (label) ranks.set(label, [...ranks.get(label) ?? [], name]);
    }
    const shared = [...ranks].filter(([, names]) => names.length > 1);
    return shared.filter(([, names], i) =>
        shared.findIndex(([, others]) => String(others) === String(names)) === i);
}

/** @param {string} tournament @param {Report} report */
export function playOffButton(tournament, report) {
    const shared = report.state === "finished" ? sharedRanks(report) : [];
    const open = () => openMenu(t("play-off"), shared.map(([label, names]) =>
        ({ label, hint: names.join(", "), run: () => askPlayOff(tournament, names) })));
    return shared.length > 0 && button(t("play-off"), open, { "data-key": "play-off" });
}

/** For a finished tournament that has finals, or is to have them.
 * @param {string} tournament @param {import("../../common/standings.js").Finals} finals
 * @returns {import("./next-step.js").Step} */
export function finalsStep(tournament, { tournament: made, qualified, play_off }) {
    const primary = { class: "button primary", "data-key": "next" };
    const names = qualified.join(", ");
    if (play_off.length > 0) {
        return { title: t("step.play-off"),
            text: t("step.play-off.hint", { names: play_off.join(", ") }),
            buttons: () =>
                [button(t("play-off"), () => askPlayOff(tournament, play_off), primary)] };
    }
    if (made) {
        return { title: t("step.finals", { name: made }),
            text: names && t("step.finals.hint", { names }),
            buttons: () => [linkTo({ t: made }, primary, t("finals.open"))] };
    }
    return { title: t("step.no-finals"), text: names && t("step.finals.hint", { names }),
        buttons: () => [button(t("finals.make"), () => act("finals", { tournament }), primary)] };
}

/** Such as "Group A", or in finals "Seed 1 · from group A".
 * @param {import("../types.js").Entry} entry */
export const stageDetails = ({ group, seed, from_group }) => [
    groupTitle(group), seed === null && t("player.by-right"), seed && t("player.seed", { seed }),
    from_group && t("player.from-group", { group: from_group }),
];
