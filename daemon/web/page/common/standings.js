// What a report adds to plain standings, for the organiser, the spectators and for paper: groups
// and finals, its dates and place, the rankings by category, sex and club, and ratings.
import { el, table } from "../../report/dom.js";
import { scoreText } from "./numbers.js";
import { language, t } from "./words.js";

/**
 * @typedef {{rank: number, name: string, group?: string | null, group_rank?: number | null,
 *     finals?: string | null}} GroupRow
 * @typedef {{tournament: string | null, qualifiers: number | null, qualified: string[],
 *     play_off: string[]}} Finals
 * @typedef {{groups?: number, boards?: number, qualifier?: string, finals?: Finals}} Stages
 */

/** Such as "Group A", or "". @param {string | null} [group] */
export const groupTitle = (group) => group ? t("group", { group }) : "";

/** A team event's groups are its teams'. @param {Stages} report */
export const isInGroups = ({ groups, boards }) => Boolean(groups) && !boards;

/** A, B, ... Z, AA. @param {{group?: string | null}[]} rows */
export const groupsOf = (rows) => [...new Set(rows.map(({ group }) => group ?? ""))]
    .filter(Boolean).sort((a, b) => a.length - b.length || a.localeCompare(b));

/**
 * A table for each group, drawn as if it were a tournament of its own.
 * @template {Stages & {standings: GroupRow[]}} Report
 * @param {Report} report
 * @param {(group: Report) => HTMLElement} draw
 */
export function groupTables(report, draw) {
    return el("div", { class: "groups" }, ...groupsOf(report.standings).map((group) => {
        const standings = report.standings.filter((row) => row.group === group)
            .map((row) => ({ ...row, rank: row.group_rank }));
        const frame = draw({ ...report, groups: 0, standings });
        frame.setAttribute("aria-label", groupTitle(group));
        frame.dataset.key = `group ${group}`;
        return el("div", { class: "group" }, el("h3", {}, groupTitle(group)), frame);
    }));
}

/** @param {GroupRow} row */
export const finalsBadge = ({ finals }) => !!finals && el("span",
    { class: finals === "qualified" ? "badge running" : "badge" }, t(`place.${finals}`));

/**
 * @typedef {{rank: number, name: string, points: number}} Row
 * @typedef {{date?: string, end_date?: string, place?: string, arbiter?: string,
 *     categories?: {name: string, kind: string, standings: Row[]}[],
 *     clubs?: (Row & {scorers: string[]})[]}} EventDetails
 */

/** @param {string} date Such as 2026-12-25, which a Date takes for midnight in UTC. */
const dayText = (date) => new Date(date).toLocaleDateString(language(),
    { day: "numeric", month: "long", year: "numeric", timeZone: "UTC" });

/** One line, or "". @param {EventDetails} event */
export const whenAndWhere = ({ date, end_date, place, arbiter }) => [
    [...new Set([date, end_date])].flatMap((day) => day ? [dayText(day)] : []).join(" – "),
    place, arbiter && `${t("detail.arbiter")}: ${arbiter}`,
].filter(Boolean).join(" · ");

/** @param {string} sex "F" or "M" */
export const sexName = (sex) => t(sex === "F" ? "sex.female" : "sex.male");

/** @param {string} title @param {string} who The heading of the names.
 * @param {(Row & {scorers?: string[]})[]} rows */
function ranking(title, who, rows) {
    const columns = [{ title: "#", kind: "rank" }, { title: who },
        { title: t("by.points"), kind: "number" }];
    const frame = table(title, columns, rows.map(({ rank, name, points, scorers }) => [
        rank,
        el("span", {}, name, scorers && el("span", { class: "soft small" }, scorers.join(", "))),
        el("strong", {}, scoreText(points)),
    ]));
    frame.dataset.key = `ranking ${title}`;
    return el("section", { class: "stack ranking" }, el("h3", {}, title), frame);
}

/** @param {EventDetails} report */
export const categoryTables = ({ categories = [], clubs = [] }) => [
    ...categories.map(({ name, kind, standings }) =>
        ranking(kind === "sex" ? sexName(name) : name, t("column.name"), standings)),
    ...clubs.length ? [ranking(t("clubs"), t("clubs.name"), clubs)] : [],
];

/** @typedef {{rating_before?: number | null, rating_after?: number | null}} Rated */

/** @param {Rated[]} rows */
export const haveRatings = (rows) => rows.some((row) => row.rating_after !== undefined);

/** Such as "1650 → 1672"; a newcomer has only the second. @param {Rated} row */
export function ratingChange({ rating_before: before, rating_after: after = null }) {
    return after === null ? String(before ?? "") : `${before ?? ""} → ${after}`.trim();
}
