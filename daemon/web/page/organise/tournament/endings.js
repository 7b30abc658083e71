// Taking back the last change, ending a tournament early, and deleting it. Each asks first.
import { t } from "../../common/words.js";
import { act } from "../propose.js";
import { go } from "../route.js";

/** @param {string} key @param {string} tournament */
const labels = (key, tournament) => ({
    title: t(`${key}.question`, { tournament }), confirm: t(key), text: t(`${key}.hint`),
});

/** @param {string} tournament */
export const undo = (tournament) =>
    act("undo", { tournament }, { labels: { title: t("undo.question"), confirm: t("undo") } });

/** @param {string} tournament */
export const finish = (tournament) => act("finish", { tournament },
    { labels: labels("finish", tournament), moveOn: () => go({ t: tournament }) });

/** @param {import("../types.js").Tournament} status */
export const deleteTournament = ({ tournament, has_results }) =>
    act("delete", { tournament, force: has_results }, { labels: labels("delete", tournament) });
