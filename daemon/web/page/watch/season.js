// One season: its table, its events and its stake ledger.
import { el, update } from "../../report/dom.js";
import { request } from "../common/api.js";
import { scoringText, seasonFile, seasonPath, seasonSections } from "../common/season.js";
import { t } from "../common/words.js";
import { watchLink } from "../game/record.js";
import { setTitle } from "./view.js";

/** @param {string} season @param {string} [label] */
export const seasonLink = (season, label = season) => el("a",
    { href: `./#${new URLSearchParams({ season })}`, "data-key": `season ${season}` }, label);

/** @param {string} name @returns {import("./view.js").View} */
export function seasonView(name) {
    const element = el("div", { class: "stack" });
    setTitle(name);
    return {
        element,
        games: { reset() {}, show() {}, leave() {} },
        async fetch() {
            const season = await request(seasonPath(name));
            update(element, el("h1", {}, name), el("p", { class: "soft" }, scoringText(season)),
                el("p", {}, el("a", { href: seasonFile(name, "html") }, t("season.print"))),
                ...seasonSections(season, (each) => el("a", { href: watchLink(each) }, each)));
            return [];
        },
    };
}
