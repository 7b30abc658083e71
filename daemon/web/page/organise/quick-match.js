// The best of nine from two names: it is made and started, and each player gets a code to scan.
import { el } from "../../report/dom.js";
import { ask } from "../common/dialog.js";
import { t } from "../common/words.js";
import { change, query, refusalOf } from "./commands.js";
import { askForm, field, input } from "./forms.js";
import { copyButton, localWarning, qrCode } from "./links.js";
import { go } from "./route.js";

const LONGEST_NAME = 90; // so that both fit in the tournament's

/** Under a heading and in quotes, no name is taken for a title, or a part of it for a club.
 * @param {string[]} names */
const rosterOf = (names) =>
    ["Name\tClub", ...names.map((name) => `"${name.replace(/"/g, '""')}"`)].join("\n");

/** The same two may play again, and each match needs a name of its own. @param {string[]} names
 * @returns {Promise<string>} */
async function create(names, attempt = 1) {
    const name = names.join(" – ") + (attempt > 1 ? ` (${attempt})` : "");
    try {
        const moveOn = (/** @type {{tournament: string}} */ made) => go({ t: made.tournament });
        return (await change("create", { name, people: rosterOf(names) }, { moveOn })).tournament;
    } catch (error) {
        if (refusalOf(error).code !== "name-taken") throw error;
        return create(names, attempt + 1);
    }
}

/** @param {import("./types.js").Links} links */
const showCodes = ({ links }) => ask({ title: t("quick.scan") }, localWarning(links[0].url),
    el("div", { class: "two-codes" }, ...links.map(({ name, url, qr }) =>
        el("div", { class: "stack" }, el("h3", {}, name), qrCode(qr, name), copyButton(url)))));

export function askQuickMatch() {
    const names = ["first", "second"].map((side) =>
        field(t(`quick.${side}`), input(side, { required: true, maxlength: LONGEST_NAME })));
    askForm({ title: t("quick"), confirm: t("quick.confirm"), text: t("quick.hint") }, names,
        async ({ first, second }) => {
            const tournament = await create([first, second]);
            await change("start", { tournament });
            const links = await query("links", { tournament });
            setTimeout(() => showCodes(links)); // once this dialog has closed
        });
}
