// A season's tables, as the organiser and the spectators see them.
import { el, table } from "../../report/dom.js";
import { scoreText, signed } from "./numbers.js";
import { language, t } from "./words.js";

/**
 * @typedef {{tournament: string, rank: number, points: number, bonus: number, stake: number,
 *     counts: boolean}} Result
 * @typedef {{rank: number, name: string, points: number, bonus: number, events: number,
 *     stake: number, results: Result[]}} Row
 * @typedef {{season: string, bonus: number[], best: number | null, tournaments: string[],
 *     unfinished: string[], nameless: number, standings: Row[]}} Season
 * @typedef {import("../../report/dom.js").Child} Child
 */

/** As in the reports. */
const MOST_EVENT_COLUMNS = 100;

/** @param {string} name */
export const seasonPath = (name) => `api/seasons/${encodeURIComponent(name)}`;

/** @param {string} name @param {string} format */
export const seasonFile = (name, format) =>
    `${seasonPath(name)}?format=${format}&lang=${language()}`;

/** @param {Season} season */
export const scoringText = ({ bonus, best }) => [
    bonus.length ? t("season.has-bonus", { bonus: bonus.join(", ") }) : t("season.no-bonus"),
    best ? t("season.best-count", { count: best }) : t("season.all-count"),
    best ? t("season.brackets") : "",
].join(" ");

/** @param {Season} season */
const shownEvents = ({ tournaments }) => tournaments.length > MOST_EVENT_COLUMNS ? [] : tournaments;

/**
 * A row for each player, and after its own cells one for each event.
 * @param {Season} season @param {string} label @param {string[]} keys Of its own columns.
 * @param {Row[]} rows @param {(row: Row) => Child[]} own @param {(result: Result) => Child} cell
 */
function byEvent(season, label, keys, rows, own, cell) {
    const events = shownEvents(season);
    const columns = [
        ...keys.map((key) =>
            ({ title: t(`season.${key}`), kind: key === "name" ? "player" : "number" })),
        ...events.map((_, i) => ({ title: `#${i + 1}`, kind: "number" }))];
    const frame = table(label, columns, rows.map((row) => {
        const cells = new Map(row.results.map((result) => [result.tournament, cell(result)]));
        return [...own(row), ...events.map((name) => cells.get(name))];
    }));
    frame.classList.add("season");
    frame.dataset.key = label;
    return frame;
}

/** @param {Season} season */
function pointsTable(season) {
    const hasBonus = season.bonus.length > 0;
    const keys = ["rank", "name", "points", ...hasBonus ? ["bonus"] : [], "events"];
    return byEvent(season, t("season.points"), keys, season.standings,
        (row) => [row.rank, row.name, el("strong", {}, scoreText(row.points)),
            ...hasBonus ? [scoreText(row.bonus)] : [], row.events],
        ({ points, counts }) =>
            counts ? scoreText(points) : el("span", { class: "soft" }, `(${scoreText(points)})`));
}

/** @param {Season} season */
const ledger = (season) => byEvent(season, t("season.ledger"), ["name", "stake"],
    [...season.standings].sort((a, b) => b.stake - a.stake),
    (row) => [row.name, el("strong", {}, signed(row.stake))], ({ stake }) => signed(stake));

/** @param {Season} season @param {(tournament: string) => Child} link */
export function seasonSections(season, link) {
    const { tournaments, unfinished, nameless, standings } = season;
    /** @param {string} key @param {Child[]} content */
    const section = (key, ...content) =>
        el("section", { class: "card stack" }, el("h2", {}, t(`season.${key}`)), ...content);
    return [
        section("points", standings.length ? pointsTable(season) : el("p", {}, t("season.empty")),
            unfinished.length > 0 && el("p", { class: "soft small" },
                t("season.unfinished", { tournaments: unfinished.join(", ") })),
            nameless > 0 && el("p", { class: "soft small" }, t("season.nameless"))),
        tournaments.length > 0 && section("events", el("ol", { class: "season-events" },
            ...tournaments.map((name) => el("li", {}, link(name))))),
        standings.some(({ results }) => results.some(({ stake }) => stake !== 0))
            && section("ledger", ledger(season)),
    ];
}
