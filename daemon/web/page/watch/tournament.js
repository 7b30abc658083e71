// One tournament: its live boards, standings and pairings.
import { button, el, table, update } from "../../report/dom.js";
import { reportPath, requestReport } from "../common/api.js";
import { bracket } from "../common/bracket.js";
import { icon } from "../common/icons.js";
import { scoreText, signed } from "../common/numbers.js";
import { categoryTables, finalsBadge, groupTables, groupTitle, haveRatings, isInGroups,
    ratingChange, whenAndWhere } from "../common/standings.js";
import { teamStandings, tieScore } from "../common/teams.js";
import { language, t } from "../common/words.js";
import { endingText, tieBreaks, watchLink } from "../game/record.js";
import { ladderState, ladderTable, RatingChart } from "./ladder.js";
import { seasonLink } from "./season.js";
import { Tiles } from "./tiles.js";
import { setTitle, stateBadge, summary } from "./view.js";

/** @typedef {import("../game/types.js").Report
 *     & import("../common/standings.js").EventDetails} Report */

/** @param {"qualifier" | "finals"} stage @param {string | null} [name] */
const stageLink = (stage, name) => !!name && el("p", {},
    el("a", { href: watchLink(name), "data-key": stage }, t(`stage.${stage}`, { name })));

/** @param {Report} report */
function heading(report) {
    return [
        el("div", { class: "title" }, el("h1", {}, report.tournament), stateBadge(report.state)),
        el("p", { class: "soft" }, summary(report, report.standings.length)),
        el("p", { class: "soft", hidden: !whenAndWhere(report) }, whenAndWhere(report)),
        ladderState(report),
        el("p", {}, el("a",
            { href: reportPath(report.tournament, language()), "data-key": "report" },
            t("report"))),
        report.season
            && el("p", {}, seasonLink(report.season, t("season.named", { name: report.season }))),
        stageLink("qualifier", report.qualifier), stageLink("finals", report.finals?.tournament),
    ];
}

/** @param {Report} report @param {string[]} breaks */
function standingsTable(report, breaks) {
    const isRated = haveRatings(report.standings);
    const ownColumns = breaks.filter((each) => each !== "elo");
    /** @param {string} key */
    const column = (key) =>
        ({ title: t(`column.${key}`), kind: key === "name" ? key : `number ${key}` });
    const columns = [...["rank", "name", "points"].map(column),
        ...ownColumns.map((each) => ({ title: t(`by.${each}`), kind: "number tie-break" })),
        ...(isRated ? [column("rating")] : []), ...["record", "stake"].map(column),
        ...(report.hides_elo ? [] : [column("elo")])];
    return table(t("standings"), columns, report.standings.map((row) => [
        row.rank, el("span", {}, row.name, row.finals && " ", finalsBadge(row)),
        scoreText(row.points),
        ...ownColumns.map((each) => scoreText(row.tiebreaks[each] ?? 0)),
        ...(isRated ? [ratingChange(row)] : []),
        `${row.wins}–${row.draws}–${row.losses}`, signed(row.stake),
        ...(report.hides_elo ? [] : [row.elo ?? ""]),
    ]));
}

/** @param {Report} report */
function standings(report) {
    if (report.ladder) return ladderTable(report);
    const breaks = tieBreaks(report.rank_by, report.standings.length);
    const isRated = haveRatings(report.standings);
    const node = isInGroups(report) ? groupTables(report, (group) => standingsTable(group, breaks))
        : standingsTable(report, breaks);
    node.dataset.key = "standings";
    const legend = breaks.map((each) => `${t(`by.${each}`)}: ${t(`by.${each}.hint`)}.`).join(" ");
    return [node, el("p", { class: "soft small legend" }, legend,
        isRated && ` ${t("ratings.hint")}`)];
}

/** @param {string} tournament @param {import("../game/types.js").Match} row
 * @param {{isTurned?: boolean, inLadder?: boolean}} options Turned, its second player stands first.
 *     A ladder's match has its own number in place of a board's. */
function pairing(tournament, row, { isTurned = false, inLadder = false } = {}) {
    const { match, winner } = row, ending = endingText(row);
    const players = isTurned ? [...row.players].reverse() : row.players;
    const score = isTurned ? [...row.score].reverse() : row.score;
    const [first, second] = players.map((name) =>
        el("span", { class: name === winner && "winner" }, name));
    if (!second) {
        return el("div", { class: "pairing" }, el("span"), first,
            el("i", { class: "soft" }, t("bye")));
    }
    const title = inLadder ? t("match", { match }) : t("board", { board: row.board ?? "" });
    return el("a", { class: "pairing", href: watchLink(tournament, match), "data-key": match },
        el("span", { class: "soft small", title }, inLadder ? match : row.board),
        first, el("b", {}, score.map(scoreText).join(" – ")), second,
        !!(ending || row.group) && el("small", { class: "soft" },
            [groupTitle(row.group), ending].filter(Boolean).join(" · ")));
}

/** The boards stand with each player under his team. @param {Report} report
 * @param {import("../common/teams.js").Tie} tie */
function tieRows({ tournament, matches }, tie) {
    const [first, second] = tie.teams.map((team) =>
        el("span", { class: team === tie.winner && "winner" }, team));
    const head = el("div", { class: "pairing tie" }, el("span"), first,
        second ? el("b", {}, tieScore(tie)) : el("i", { class: "soft" }, t("bye")), second);
    return !second ? [head] : [head, ...tie.matches.map((number, board) =>
        pairing(tournament, matches[number - 1], { isTurned: board % 2 === 1 }))];
}

/** @param {Report} report @param {number} round */
const roundRows = (report, round) =>
    report.ties?.filter((tie) => tie.round === round).flatMap((tie) => tieRows(report, tie))
    ?? report.matches.filter((match) => match.round === round)
        .map((match) => pairing(report.tournament, match));

/** A ladder has no rounds. @param {Report} report */
function latestMatches({ tournament, matches }) {
    const rows = [...matches].reverse()
        .map((match) => pairing(tournament, match, { inLadder: true }));
    return [el("div", { class: "title" }, el("h2", {}, t("ladder.latest"))), el("div", {}, ...rows),
        !rows.length && el("p", { class: "soft" }, t("unpaired"))];
}

/** One round at a time: the one being played, until the spectator turns to another. */
class Pairings {
    constructor() {
        this.element = el("section", { class: "stack" });
        /** @type {Report | null} */
        this._report = null;
        this._chosen = 0;
        this._shown = 0;
    }

    /** @param {Report} report */
    show(report) {
        this._report = report;
        const { matches } = report;
        if (report.ladder) {
            update(this.element, ...latestMatches(report));
            return;
        }
        const last = matches.reduce((most, { round }) => Math.max(most, round), 0);
        const round = this._chosen || (matches.find((match) => !match.finished)?.round ?? last);
        this._shown = round;
        update(this.element,
            el("div", { class: "title" }, el("h2", {}, t("pairings")),
                last > 1 && el("div", { class: "rounds" }, this._roundButton("left", round > 1),
                    t("round", { round }), this._roundButton("right", round < last))),
            el("div", {}, ...roundRows(report, round)),
            !last && el("p", { class: "soft" }, t("unpaired")));
    }

    /** @param {"left" | "right"} way @param {boolean} enabled */
    _roundButton(way, enabled) {
        const turn = () => {
            if (!enabled || !this._report) return;
            this._chosen = this._shown + (way === "left" ? -1 : 1);
            this.show(this._report);
        };
        return button(icon(way), turn, {
            class: "quiet square", "data-key": way, "data-repeats": true,
            "aria-label": t(`round-${way}`), "aria-disabled": String(!enabled),
        });
    }
}

/** @param {string} name @returns {import("./view.js").View} */
export function tournamentView(name) {
    const top = el("div", { class: "stack top" }), ranking = el("div");
    const live = new Tiles(), pairings = new Pairings(), chart = new RatingChart();
    const tree = el("section", { class: "stack", hidden: true });
    const categories = el("div", { class: "rankings" });
    setTitle(name);
    return {
        element: el("div", { class: "stack loose" }, top, live.element, tree,
            el("div", { class: "halves" },
                el("section", { class: "stack" },
                    el("div", { class: "title" }, el("h2", {}, t("standings"))), ranking),
                pairings.element),
            chart.element, categories),
        games: live,
        async fetch() {
            const report = await requestReport(name);
            update(top, ...heading(report));
            update(ranking, teamStandings(report), ...standings(report));
            update(categories, ...categoryTables(report));
            const drawn = bracket(report, (match) => watchLink(name, match.match));
            tree.hidden = !drawn;
            update(tree, el("h2", {}, t("bracket")), drawn);
            pairings.show(report);
            chart.show(report);
            return [report];
        },
    };
}
