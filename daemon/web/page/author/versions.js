// His versions, the newest first, each with its state, rating and log.
import { el, fill, update } from "../../report/dom.js";
import { requestReport } from "../common/api.js";
import { momentText } from "../common/numbers.js";
import { failureOf, versionBadge } from "../common/versions.js";
import { t } from "../common/words.js";

/** @typedef {import("../common/versions.js").Version} Version */

const RATINGS_MS = 9000;

const top = el("div", { class: "stack" }), list = el("div", { class: "versions" });
export const versionsSection = el("section", { class: "stack" }, top, list);

/** They stay in the page, so that an open log stays open and where it was scrolled to.
 * @type {Map<number, {row: HTMLDetailsElement, line: HTMLElement, log: HTMLElement}>} */
const rows = new Map();

/** @type {{name: string, version: number, games: number, elo: number | null,
 *     elo_margin: number | null}[]} */
let ratings = [];
let ratedAt = 0;

/** They are in the public report, which is large, so it is asked for less often than the rest.
 * @param {import("./main.js").Author} author */
export async function fetchRatings({ name, tournament, terms }) {
    if (terms.format !== "ladder" || document.hidden || Date.now() - ratedAt < RATINGS_MS) return;
    ratedAt = Date.now();
    /** @type {{ladder: {versions: typeof ratings}}} */
    const { ladder } = await requestReport(tournament);
    ratings = ladder.versions.filter((each) => each.name === name);
}

/** @param {Version} version */
function ratingText({ version }) {
    const { elo, elo_margin, games } = ratings.find((each) => each.version === version) ?? {};
    return typeof elo === "number"
        && t("version.rating", { rating: elo, margin: elo_margin ?? 0, count: games });
}

/** @param {Version} version @param {boolean} isLatest */
function drawRow(version, isLatest) {
    let parts = rows.get(version.version);
    if (!parts) {
        const line = el("summary"), log = el("div", { class: "stack" });
        parts = { row: el("details", {}, line, log), line, log };
        rows.set(version.version, parts);
    }
    const failure = failureOf(version);
    if (isLatest && failure && parts.row.dataset.state !== version.state) parts.row.open = true;
    parts.row.dataset.state = version.state;
    update(parts.line, el("strong", {}, t("version", { number: version.version })), " ",
        versionBadge(version), " ", el("span", {}, ratingText(version)), " ",
        el("span", { class: "soft small" }, momentText(version.received_at)));
    update(parts.log, failure && el("p", { class: "failure" }, failure),
        version.log ? el("pre", { tabindex: 0 }, version.log)
            : el("p", { class: "soft" }, t("version.no-log")));
    return parts.row;
}

/** @param {Version[]} versions */
export function drawVersions(versions) {
    const hasActive = versions.some(({ state }) => state === "active");
    update(top, el("h2", {}, t("versions")),
        !hasActive && el("p", { class: "soft" }, t("versions.none")));
    const drawn = versions.map((version, i) => drawRow(version, i === versions.length - 1));
    if (list.childElementCount !== drawn.length) fill(list, ...drawn.reverse());
}
