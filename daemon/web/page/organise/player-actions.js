// What the organiser may do about one player.
import { t } from "../common/words.js";
import { act, change } from "./commands.js";
import { action, askForm, openMenu } from "./dialogs.js";
import { field, input, reasonField, whole } from "./fields.js";
import { showLink } from "./links.js";

/** @typedef {{tournament: string, player: string}} Who */

/** @param {string} tournament */
export function enterLate(tournament) {
    askForm({ title: t("enter"), confirm: t("enter.confirm") }, [
        field(t("column.name"), input("player", { required: true })),
        field(t("enter.rating"), whole("rating", 1, 9999)),
        field(t("enter.club"), input("club", { maxlength: 200 })),
    ], ({ player, rating, club }) => change("enter",
        { tournament, player, rating: Number(rating) || null, club: club || null }));
}

/** @param {string} key @param {Who} who */
const labels = (key, { player }) =>
    ({ title: `${t(key)}: ${player}`, confirm: t(key), text: t(`${key}.hint`) });

/** @param {"withdraw" | "disqualify"} command @param {Who} who */
const remove = (command, who) => askForm(labels(command, who), [reasonField()],
    ({ reason }) => change(command, { ...who, reason: reason || null }));

/** @param {Who} who @param {number} next The first round that is not paired. */
const askBye = (who, next) => askForm(labels("bye", who),
    [field(t("column.round"), whole("round", next, 99, { value: next, required: true }))],
    ({ round }) => change("bye", { ...who, round: Number(round) }));

/** @param {Who} who */
const renew = (who) => askForm(labels("renew", who), [],
    async () => showLink(who.player, await change("renew", who), t("link.hint")));

/** @param {import("./types.js").Tournament} status @param {import("./types.js").Entry} entry */
export function openPlayerMenu({ tournament, format, state, rounds }, entry) {
    const who = { tournament, player: entry.name };
    const next = (rounds.at(-1)?.round ?? 0) + 1;
    const plays = entry.status === "active" && state !== "finished";
    openMenu(entry.name, [
        plays && format === "swiss" && action("bye", () => askBye(who, next)),
        ...entry.byes.filter((round) => round >= next).map((round) => ({
            label: t("bye.undo", { round }), run: () => act("bye", { ...who, round, undo: true }),
        })),
        entry.status === "withdrawn" && action("return", () => act("enter", who)),
        !entry.engine && action("renew", () => renew(who)),
        plays && action("withdraw", () => remove("withdraw", who)),
        entry.status !== "disqualified" && action("disqualify", () => remove("disqualify", who)),
    ]);
}
