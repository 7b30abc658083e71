// A report's groups and finals: for the organiser, the spectators and for paper.
import { el } from "./dom.js";
import { t } from "./words.js";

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
