// The tab of the standings.
import { button, el, table } from "../../../report/dom.js";
import { reportPath } from "../../common/api.js";
import { scoreText, signed } from "../../common/numbers.js";
import { categoryTables, finalsBadge, groupTables, haveRatings, isInGroups, ratingChange }
    from "../../common/standings.js";
import { teamStandings } from "../../common/teams.js";
import { language, t } from "../../common/words.js";
import { part, show } from "../redraw.js";
import { wordFor } from "../text.js";
import { playOffButton } from "./finals.js";

/** @typedef {import("../types.js").Report} Report */

const tab = el("div", { class: "stack" });

/** @param {string} name @param {string} kind */
export const reportLink = (name, kind = "") => el("a", {
    class: `button ${kind}`, href: reportPath(name, language()), download: `${name}.html`,
    "data-key": `report ${kind}`,
}, t("report.download"));

/** @param {string} name */
const workbookLink = (name) => el("a", {
    class: "button", href: reportPath(name, language(), "xlsx"), download: `${name}.xlsx`,
    "data-key": "workbook",
}, t("report.workbook"));

/** @param {import("../types.js").Standing} standing */
const who = (standing) => el("span", {}, el("strong", {}, standing.name), " ",
    standing.status !== "active" && el("span", { class: "badge" }, t(`status.${standing.status}`)),
    finalsBadge(standing), standing.club && el("span", { class: "hint" }, standing.club));

/** @param {Report} report */
function ladderTable({ standings }) {
    const figures = [wordFor("by", "elo"), t("column.version"), t("column.games")];
    const columns = [{ title: t("column.rank"), kind: "rank" }, { title: t("column.name") },
        ...figures.map((title) => ({ title, kind: "number" }))];
    return table(t("tab.standings"), columns, standings.map((row) => [
        row.rank, who(row), el("strong", {}, row.tiebreaks.elo?.toFixed()), row.version ?? "–",
        `${row.wins}/${row.draws}/${row.losses}`,
    ]));
}

/** @param {Report} report @returns {HTMLElement} */
export function standingsTable(report) {
    if (report.ladder) return ladderTable(report);
    if (isInGroups(report)) return groupTables(report, standingsTable);
    const { rank_by, standings } = report;
    const breaks = rank_by.filter((criterion) => criterion !== "points");
    const isRated = haveRatings(standings);
    const figures = [t("by.points"), ...breaks.map((each) => wordFor("by", each)),
        t("column.games"), t("column.stake"), ...(isRated ? [t("column.rating")] : [])];
    const columns = [{ title: t("column.rank"), kind: "rank" }, { title: t("column.name") },
        ...figures.map((title) => ({ title, kind: "number" }))];
    return table(t("tab.standings"), columns, standings.map((row) => [
        row.rank, who(row), el("strong", {}, scoreText(row.points)),
        ...breaks.map((criterion) => scoreText(row.tiebreaks[criterion] ?? 0)),
        `${row.wins}/${row.draws}/${row.losses}`, signed(row.stake),
        ...(isRated ? [ratingChange(row)] : []),
    ]));
}

/** @param {Report} report */
const legend = ({ rank_by, standings }) => el("p", { class: "hint" },
    rank_by.map((each) => `${wordFor("by", each)}: ${t(`by.${each}.hint`)}.`).join(" "),
    haveRatings(standings) && ` ${t("ratings.hint")}`);

/** @param {import("../types.js").Event} event */
export function standingsTab({ tournament: { tournament }, report }) {
    if (!report) return null;
    show(tab, [
        part([tournament, report.state, report.standings], () => el("div",
            { class: "buttons toolbar" },
            button(t("standings.print"), () => print(), { "data-key": "print" }),
            reportLink(tournament), workbookLink(tournament), playOffButton(tournament, report))),
        part([report.rank_by, report.standings, report.teams], () => {
            const frame = standingsTable(report);
            frame.dataset.key = "standings";
            return el("div", { class: "card stack" }, teamStandings(report), frame, legend(report));
        }),
        part([report.categories, report.clubs], () => {
            const tables = categoryTables(report);
            return el("div", { class: "card rankings", hidden: tables.length === 0 }, ...tables);
        }),
    ]);
    return tab;
}
