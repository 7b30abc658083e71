// What goes on paper for each tab: the players' cards, a round's pairings or its result slips, the
// bracket, or the standings.
import { byId, el, fill, table } from "../../report/dom.js";
import { bracket } from "../common/bracket.js";
import { ask } from "../common/dialog.js";
import { scoreText } from "../common/numbers.js";
import { categoryTables, groupTitle, whenAndWhere } from "../common/standings.js";
import { teamStandings, tieScore } from "../common/teams.js";
import { t } from "../common/words.js";
import { query } from "./commands.js";
import { openMenu } from "./forms.js";
import { bestLink, localWarning, qrCode } from "./links.js";
import { showRefusal } from "./propose.js";
import { shownRound, tabOf } from "./route.js";
import { describe, lengthText, matchTitle, outcome, stageOf } from "./text.js";
import { howToReach } from "./top-bar.js";
import { standingsTable } from "./tournament/standings.js";
import { tieCaption } from "./tournament/teams.js";

/** @typedef {import("./types.js").Event} Event */
/** @typedef {import("./types.js").Link} Link */
/** @typedef {import("./types.js").Match} Match */

let wantsSlips = false, wantsOnlyNew = false;
/** What is being printed in place of the tab's own printout. @type {HTMLElement | null} */
let onlyThis = null;
addEventListener("afterprint", () => {
    wantsSlips = wantsOnlyNew = false;
    onlyThis = null;
});

/** @param {Event} event @param {string} title @param {HTMLElement | null} content */
const titled = ({ tournament }, title, content) => el("div", { class: "stack" },
    el("h1", {}, tournament.tournament), el("h2", {}, title),
    el("p", { class: "soft" }, describe(tournament)), content);

/** The browser's own Print asks nothing, so the warning is on the paper too.
 * @param {string} above @param {string} name @param {Link} link @param {string} hint */
const card = (above, name, { url, qr }, hint) => el("div", { class: "link-card" }, qrCode(qr, name),
    el("div", {}, el("p", { class: "small" }, above), el("h2", {}, name),
        localWarning(url) || el("p", { class: "small" }, hint)),
    el("p", { class: "address" }, url));

/** @param {Event} event */
function cards({ tournament: { tournament }, links }) {
    if (!links) return null;
    return el("div", { class: "link-cards" },
        ...links.links.filter((link) => link.new || !wantsOnlyNew).map((link) => card(
            link.member_url ? t("card") : tournament, link.name, bestLink(link), t("cards.hint"))),
        card(tournament, t("cards.watch"), links.spectators, t("spectators.hint")));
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
        : match.score.map((score) => match.over ? scoreText(score) : "____").join(" – ");
    const title = t("round", { round: round.round });
    /** @param {Match} match */
    const row = (match) => [
        el("strong", {}, match.board), match.players[0], result(match), match.players[1],
        [groupTitle(match.group), stageOf(event.tournament, match), match.match].filter(Boolean)
            .join(" · "),
    ];
    if (!round.ties) return titled(event, title, table(title, columns, round.matches.map(row)));
    return titled(event, title, el("div", {}, ...round.ties.map((tie) =>
        tieSheet(event.tournament, round, tie, false))));
}

/** A tie with each team's players under its name. To be handed in, it has room for the captains'
 * signatures. @param {import("./types.js").Tournament} status
 * @param {import("./types.js").Round} round @param {import("../common/teams.js").Tie} tie
 * @param {boolean} isSlip */
function tieSheet(status, { round, matches }, tie, isSlip) {
    const [first, second] = tie.teams;
    if (tie.bye) return el("p", { class: "tie-sheet" }, `${first}: ${t(`bye.${tie.bye}`)}`);
    const columns = [{ title: t("column.board"), kind: "rank" }, { title: first, kind: "half" },
        { title: t("result"), kind: "blank" }, { title: second, kind: "half" }];
    const boards = matches.filter(({ match }) => tie.matches.includes(match));
    const rows = boards.map((match, i) => {
        const [left, right] = i % 2 ? [1, 0] : [0, 1];
        const names = [`● ${match.players[0]}`, match.players[1]];
        const score = match.over
            ? `${scoreText(match.score[left])} – ${scoreText(match.score[right])}`
            : "____ – ____";
        const isPlayed = ["none", "closed"].includes(match.ending);
        return [match.board, names[left], isPlayed ? score : outcome(match), names[right]];
    });
    rows.push(["", isSlip && t("slip.captain"), tie.finished ? tieScore(tie) : "____ – ____",
        isSlip && t("slip.captain")].map((cell) => cell || ""));
    const caption = [isSlip && status.tournament, isSlip && t("round", { round }),
        tieCaption(status, tie), lengthText(boards[0]), t("slip.opener")];
    return el("div", { class: isSlip ? "tie-sheet slip" : "tie-sheet" },
        el("h2", {}, t("versus", { first, second })),
        el("p", { class: "small" }, caption.filter(Boolean).join(" · ")),
        table(t("result"), columns, rows));
}

/** One for each board, to fill in, sign and hand in. @param {Event} event */
function slips({ tournament: status }) {
    const shown = shownRound(status), { round, matches, ties } = shown;
    if (ties) {
        return el("div", {}, ...ties.filter((tie) => !tie.finished)
            .map((tie) => tieSheet(status, shown, tie, true)));
    }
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
    el("div", {}, el("p", { class: "soft" }, whenAndWhere(event.report)),
        teamStandings(event.report), standingsTable(event.report),
        ...categoryTables(event.report)));

/** @type {Record<string, (event: Event) => HTMLElement | null>} */
const PRINTOUTS = {
    players: cards, standings,
    pairings: (event) => wantsSlips ? slips(event) : pairings(event),
    bracket: (event) => event.report && titled(event, t("tab.bracket"), bracket(event.report)),
};

/** Where there is no printout, the screen is printed. @param {Event | null} event */
export function fillPrintout(event) {
    fill(byId("printout"), onlyThis ?? (event && PRINTOUTS[tabOf(event.tournament)]?.(event)));
}

/** From the tab of the pairings. @param {boolean} asSlips */
export function printRound(asSlips) {
    wantsSlips = asSlips;
    print();
}

/** @param {HTMLElement} content */
function printAlone(content) {
    onlyThis = content;
    print();
}

/** @param {Link & {name: string}} link */
export const printCard = (link) => printAlone(
    el("div", { class: "link-cards" }, card(t("card"), link.name, link, t("cards.hint"))));

/** @param {string} tournament @param {Link} link */
export const printPoster = (tournament, { url, qr }) => printAlone(el("div", { class: "poster" },
    el("h1", {}, tournament), el("h2", {}, t("sign-up.poster")), qrCode(qr, t("sign-up")),
    localWarning(url), el("p", { class: "small" }, url)));

/** Returning members have their cards, so it asks whose to print.
 * @param {import("./types.js").PlayerLink[]} links */
function printNewOrAll(links) {
    const count = links.filter((link) => link.new).length;
    const printSome = (/** @type {boolean} */ onlyNew) => () => {
        wantsOnlyNew = onlyNew;
        print();
    };
    if (count === links.length || count === 0) print();
    else openMenu(t("cards.print"), [
        { label: t("cards.new", { count }), hint: t("cards.new.hint"), run: printSome(true) },
        { label: t("cards.all", { count: links.length }), run: printSome(false) },
    ]);
}

/** From the tab of the players. @param {import("./types.js").Tournament} status */
export async function printCards(status) {
    const warning = localWarning(status.base_url);
    const labels = { title: t("cards.local"), confirm: t("cards.anyway") };
    if (warning && !await ask(labels, warning, howToReach(status))) return;
    const answer = await query("links", { tournament: status.tournament }).catch(showRefusal);
    if (answer) printNewOrAll(answer.links);
}
