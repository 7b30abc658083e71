// His versions, the newest first, each with its state, rating and log.
import { el, fill, update } from "../common/dom.js";
import { failureOf, momentText, versionBadge } from "../common/versions.js";
import { t } from "../common/words.js";

/** @typedef {import("../common/versions.js").Version} Version */

const top = el("div", { class: "stack" }), list = el("div", { class: "versions" });
export const versionsSection = el("section", { class: "stack" }, top, list);

/** They stay in the page, so that an open log stays open and where it was scrolled to.
 * @type {Map<number, {row: HTMLDetailsElement, line: HTMLElement, log: HTMLElement}>} */
const rows = new Map();

/** @param {Version} version */
const ratingText = ({ rating, margin, games }) => typeof rating === "number" && games
    && t("version.rating",
        { rating: Math.round(rating), margin: Math.round(margin ?? 0), count: games });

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
        versionBadge(version), " ", el("span", {}, ratingText(version) || ""), " ",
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
