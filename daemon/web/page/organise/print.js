// What goes on paper for each tab: the players' cards, a round's pairings, or the standings.
import { byId, el, fill, table } from "../common/dom.js";
import { t } from "../common/words.js";
import { qrCode } from "./links.js";
import { shownRound } from "./pairings.js";
import { standingsTable } from "./standings.js";
import { describe, outcome, points } from "./text.js";

/** @typedef {import("./types.js").Event} Event */

/** @param {Event} event @param {string} title @param {HTMLElement} content */
const titled = ({ tournament }, title, content) => el("div", { class: "stack" },
    el("h1", {}, tournament.tournament), el("h2", {}, title),
    el("p", { class: "soft" }, describe(tournament)), content);

/** @param {Event} event */
function cards({ tournament, links }) {
    /** @param {string} name @param {import("./types.js").Link} link @param {string} hint */
    const card = (name, { url, qr }, hint) => el("div", { class: "link-card" }, qrCode(qr, name),
        el("div", {}, el("p", { class: "small" }, tournament.tournament), el("h2", {}, name),
            el("p", { class: "small" }, hint)),
        el("p", { class: "address" }, url));
    return el("div", { class: "link-cards" },
        ...links.links.map((link) => card(link.name, link, t("cards.hint"))),
        card(t("cards.watch"), links.spectators, t("spectators.hint")));
}

/** @param {Event} event */
function pairings(event) {
    const round = shownRound(event.tournament);
    if (!round) return null;
    const columns = [{ title: t("column.match"), kind: "rank" }, { title: t("column.first") },
        { title: t("result"), kind: "blank" }, { title: t("column.second") }];
    /** @param {import("./types.js").Match} match */
    const result = (match) => match.bye || match.ending.endsWith("defaulted") ? outcome(match)
        : match.score.map((score) => match.over ? points(score) : "____").join(" – ");
    const title = t("round", { round: round.round });
    return titled(event, title, table(title, columns, round.matches.map((match) =>
        [match.match, match.players[0], result(match), match.players[1]])));
}

/** @param {Event} event */
const standings = (event) => titled(event,
    t(event.report.state === "finished" ? "standings.final" : "standings.so-far"),
    standingsTable(event.report));

/** @type {Record<string, (event: Event) => HTMLElement | null>} */
const PRINTOUTS = { players: cards, pairings, standings };

/** Where there is no printout, the screen is printed. @param {Event | null} event
 * @param {string} tab */
export function fillPrintout(event, tab) {
    fill(byId("printout"), event && PRINTOUTS[tab]?.(event));
}
