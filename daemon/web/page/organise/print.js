// What goes on paper for each tab: the players' cards, a round's pairings or its result slips, the
// bracket, or the standings.
import { bracket } from "../common/bracket.js";
import { ask } from "../common/dialog.js";
import { byId, el, fill, table } from "../common/dom.js";
import { t } from "../common/words.js";
import { localWarning, qrCode } from "./links.js";
import { shownRound, tabOf } from "./route.js";
import { standingsTable } from "./standings.js";
import { describe, lengthText, matchTitle, outcome, points, stageOf } from "./text.js";
import { howToReach } from "./top-bar.js";

/** @typedef {import("./types.js").Event} Event */
/** @typedef {import("./types.js").Match} Match */

let wantsSlips = false;
addEventListener("afterprint", () => wantsSlips = false);

/** @param {Event} event @param {string} title @param {HTMLElement | null} content */
const titled = ({ tournament }, title, content) => el("div", { class: "stack" },
    el("h1", {}, tournament.tournament), el("h2", {}, title),
    el("p", { class: "soft" }, describe(tournament)), content);

/** The browser's own Print asks nothing, so the warning is on the paper too.
 * @param {Event} event */
function cards({ tournament, links }) {
    if (!links) return null;
    /** @param {string} name @param {import("./types.js").Link} link @param {string} hint */
    const card = (name, { url, qr }, hint) => el("div", { class: "link-card" }, qrCode(qr, name),
        el("div", {}, el("p", { class: "small" }, tournament.tournament), el("h2", {}, name),
            localWarning(url) || el("p", { class: "small" }, hint)),
        el("p", { class: "address" }, url));
    return el("div", { class: "link-cards" },
        ...links.links.map((link) => card(link.name, link, t("cards.hint"))),
        card(t("cards.watch"), links.spectators, t("spectators.hint")));
}

/** @param {Event} event */
function pairings(event) {
    const round = shownRound(event.tournament);
    if (!round) return null;
    const columns = [{ title: t("column.board"), kind: "rank" }, { title: t("column.first") },
        { title: t("result"), kind: "blank" }, { title: t("column.second") },
        { title: t("column.match"), kind: "number" }];
    /** @param {Match} match */
    const result = (match) => match.bye || !["none", "closed"].includes(match.ending)
        ? outcome(match)
        : match.score.map((score) => match.over ? points(score) : "____").join(" – ");
    const title = t("round", { round: round.round });
    return titled(event, title, table(title, columns, round.matches.map((match) => [
        el("strong", {}, match.board), match.players[0], result(match), match.players[1],
        [stageOf(event.tournament, match), match.match].filter(Boolean).join(" · "),
    ])));
}

/** One for each board, to fill in, sign and hand in. @param {Event} event */
function slips({ tournament: status }) {
    const { round, matches } = shownRound(status);
    const columns = [{ title: t("column.name") }, { title: t("slip.score"), kind: "box" },
        { title: t("slip.signature"), kind: "box" }];
    /** @param {Match} match */
    const slip = (match) => el("div", { class: "slip" },
        el("h2", {}, `${t("round", { round })} · ${matchTitle(status, match)}`),
        el("p", { class: "small" }, `${status.tournament} · ${lengthText(match)}`),
        table(t("result"), columns, match.players.map((name) => [name, "", ""])));
    return el("div", {}, ...matches.filter((match) => !match.bye && !match.over).map(slip));
}

/** @param {Event} event */
const standings = (event) => event.report && titled(event,
    t(event.report.state === "finished" ? "standings.final" : "standings.so-far"),
    standingsTable(event.report));

/** @type {Record<string, (event: Event) => HTMLElement | null>} */
const PRINTOUTS = {
    players: cards, standings,
    pairings: (event) => wantsSlips ? slips(event) : pairings(event),
    bracket: (event) => event.report && titled(event, t("tab.bracket"), bracket(event.report)),
};

/** Where there is no printout, the screen is printed. @param {Event | null} event */
export function fillPrintout(event) {
    fill(byId("printout"), event && PRINTOUTS[tabOf(event.tournament)]?.(event));
}

/** From the tab of the pairings. @param {boolean} asSlips */
export function printRound(asSlips) {
    wantsSlips = asSlips;
    print();
}

/** From the tab of the players. @param {import("./types.js").Tournament} status */
export async function printCards(status) {
    const warning = localWarning(status.base_url);
    const labels = { title: t("cards.local"), confirm: t("cards.anyway") };
    if (!warning || await ask(labels, warning, howToReach(status))) print();
}
