// A ladder on the spectator's page: its table, and a chart of the ratings over time.
import { button, el, svg, table, update } from "../../report/dom.js";
import { momentText } from "../common/numbers.js";
import { finalsBadge } from "../common/standings.js";
import { t } from "../common/words.js";

/**
 * @typedef {{at: number | null, games: number, elo: Record<string, number | null>,
 *     versions: Record<string, number | null>}} Moment
 * @typedef {{games: number, resting: boolean, frozen: boolean, deadline_at: number | null,
 *     history: Moment[]}} Ladder
 * @typedef {import("../game/types.js").Report} Report
 */

/** As many as there are colours in watch.css. */
const MOST_LINES = 8;
const LEVEL_STEPS = [10, 20, 50, 100, 200, 500, 1000], MOST_LEVELS = 6;

/** @param {number | null} at */
const timeText = (at) => at ? momentText(at) : "";

/** What it is doing, and until when. @param {Report} report */
export function ladderState({ ladder, state }) {
    if (!ladder || state === "finished") return null;
    const doing = ladder.frozen ? "frozen" : ladder.resting ? "resting" : "playing";
    return el("p", { "data-key": "ladder-state" }, t(`ladder.${doing}`, { games: ladder.games }),
        !!ladder.deadline_at && !ladder.frozen
            && ` ${t("ladder.deadline", { time: timeText(ladder.deadline_at) })}`);
}

/** @param {Report} report */
export function ladderTable(report) {
    const columns = ["rank", "name", "elo", "version", "record"].map((key) =>
        ({ title: t(`column.${key}`), kind: key === "name" ? key : "number" }));
    const node = table(t("standings"), columns, report.standings.map((row) => [
        row.elo === null ? "" : row.rank,
        el("span", {}, row.name, row.finals && " ", finalsBadge(row), row.status !== "active"
            && el("small", { class: "soft" }, ` ${t(`ladder.status.${row.status}`)}`)),
        row.elo !== null && el("span", {}, el("b", {}, row.elo),
            el("small", { class: "soft" }, ` ±${row.elo_margin}`)),
        row.version ?? "–", `${row.wins}–${row.draws}–${row.losses}`,
    ]));
    node.dataset.key = "standings";
    return [node, el("p", { class: "soft small legend" }, t("ladder.hint"))];
}

/** @param {Moment} moment @param {string} name */
const ratingAt = ({ elo }, name) => typeof elo[name] === "number" ? elo[name] : null;

/** The ratings that have a line across the chart, lowest first. @param {number[]} ratings */
function levelsFor(ratings) {
    const low = Math.min(...ratings) - 1, high = Math.max(...ratings) + 1;
    const step = LEVEL_STEPS.find((each) => (high - low) / each < MOST_LEVELS - 1) ?? 2000;
    const first = Math.floor(low / step);
    return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** In the markup of report/html/chart.c, with a colour for each name.
 * @param {Moment[]} history @param {(string | null)[]} names */
function chart(history, names) {
    const lines = names.map((name) => history.flatMap((moment, i) => {
        const elo = name === null ? null : ratingAt(moment, name);
        return name === null || elo === null ? []
            : [{ i, name, elo, version: moment.versions[name] }];
    }));
    if (!lines.flat().length) return null;
    const levels = levelsFor(lines.flat().map(({ elo }) => elo));
    const low = levels[0], high = levels[levels.length - 1], end = history.length - 1;
    const x = (/** @type {number} */ i) => (100 * i / end).toFixed(1);
    const y = (/** @type {number} */ elo) => (100 * (high - elo) / (high - low)).toFixed(1);
    const grid = levels.flatMap((level) => [
        svg("line", { x2: "100%", y1: `${y(level)}%`, y2: `${y(level)}%` }),
        svg("text", { x: -10, y: `${y(level)}%`, dy: 4, class: "level" }, String(level))]);
    const times = [0, end].map((i) => svg("text",
        { x: `${x(i)}%`, y: "100%", dy: 22, "text-anchor": i ? "end" : "start" },
        timeText(history[i].at)));
    const curves = lines.map((points, colour) => svg("polyline", {
        class: `line-${colour}`, points: points.map(({ i, elo }) => `${x(i)},${y(elo)}`).join(" "),
    }));
    const dots = lines.flatMap((points, colour) => points
        .filter(({ version }, nth) => version !== points[nth - 1]?.version)
        .map(({ i, name, elo, version }) => svg("circle",
            { class: `line-${colour}`, cx: `${x(i)}%`, cy: `${y(elo)}%`, r: 4 },
            svg("title", {}, `${name} · ${t("column.version")} ${version ?? ""} · ${elo}`))));
    return el("div", { class: "chart" },
        svg("svg", { role: "img", "aria-label": t("ladder.chart") }, ...grid, ...times,
            svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...curves),
            ...dots));
}

/** It follows the leaders, until the spectator chooses others. */
export class RatingChart {
    constructor() {
        this.element = el("section", { class: "stack", hidden: true, "data-key": "chart" });
        /** @type {Report | null} */
        this._report = null;
        /** By colour. @type {(string | null)[]} */
        this._names = new Array(MOST_LINES).fill(null);
        this._isChosen = false;
    }

    /** @param {Report} report */
    show(report) {
        this._report = report;
        const history = report.ladder?.history ?? [];
        this.element.hidden = history.length < 2;
        if (this.element.hidden) return;
        const rated = report.standings.map(({ name }) => name)
            .filter((name) => ratingAt(history[history.length - 1], name) !== null);
        if (!this._isChosen) this._follow(rated.slice(0, MOST_LINES));
        update(this.element, el("h2", {}, t("ladder.chart")), chart(history, this._names),
            el("div", { class: "chart-names" }, ...rated.map((name) => this._nameButton(name))),
            el("p", { class: "soft small" }, t("ladder.chart.hint", { count: MOST_LINES })));
    }

    /** Whoever stays keeps his colour. @param {string[]} names */
    _follow(names) {
        this._names = this._names
            .map((name) => name !== null && names.includes(name) ? name : null);
        for (const name of names) {
            if (!this._names.includes(name)) this._names[this._names.indexOf(null)] = name;
        }
    }

    /** With all colours taken, the lowest in the table gives way. @param {string} name */
    _toggle(name) {
        if (!this._report) return;
        const others = this._report.standings.map((row) => row.name)
            .filter((each) => each !== name && this._names.includes(each));
        this._follow(this._names.includes(name) ? others
            : [...others.slice(0, MOST_LINES - 1), name]);
        this._isChosen = true;
        this.show(this._report);
    }

    /** @param {string} name */
    _nameButton(name) {
        const colour = this._names.indexOf(name);
        return button(name, () => this._toggle(name), {
            class: colour < 0 ? "quiet" : `quiet line-${colour}`, "data-key": `line ${name}`,
            "data-repeats": true, "aria-pressed": String(colour >= 0),
        });
    }
}
