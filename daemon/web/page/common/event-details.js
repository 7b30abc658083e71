// A report's dates, place and arbiter, and its standings by category, by sex and by club.
import { el, table } from "./dom.js";
import { scoreText } from "./numbers.js";
import { language, t } from "./words.js";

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
