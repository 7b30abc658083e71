// One tournament: its live boards, standings and pairings.
import { reportPath, request, tournamentPath } from "../common/api.js";
import { bracket } from "../common/bracket.js";
import { button, el, table, update } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { scoreText, signed } from "../common/numbers.js";
import { haveRatings, ratingChange } from "../common/ratings.js";
import { language, t } from "../common/words.js";
import { endingText, tieBreaks, watchLink } from "../game/record.js";
import { Tiles } from "./tiles.js";
import { setTitle, stateBadge, summary } from "./view.js";

/** @typedef {import("../game/types.js").Report} Report */

/** @param {Report} report */
function heading(report) {
    return [
        el("div", { class: "title" }, el("h1", {}, report.tournament), stateBadge(report.state)),
        el("p", { class: "soft" }, summary(report, report.standings.length)),
        el("p", {}, el("a",
            { href: reportPath(report.tournament, language()), "data-key": "report" },
            t("report"))),
    ];
}

/** @param {Report} report */
function standings(report) {
    const breaks = tieBreaks(report.rank_by, report.standings.length);
    const isRated = haveRatings(report.standings);
    const ownColumns = breaks.filter((each) => each !== "elo");
    /** @param {string} key */
    const column = (key) =>
        ({ title: t(`column.${key}`), kind: key === "name" ? key : `number ${key}` });
    const columns = [...["rank", "name", "points"].map(column),
        ...ownColumns.map((each) => ({ title: t(`by.${each}`), kind: "number tie-break" })),
        ...(isRated ? [column("rating")] : []), ...["record", "stake"].map(column),
        ...(report.shows_elo ? [column("elo")] : [])];
    const node = table(t("standings"), columns, report.standings.map((row) => [
        row.rank, row.name, scoreText(row.points),
        ...ownColumns.map((each) => scoreText(row.tiebreaks[each] ?? 0)),
        ...(isRated ? [ratingChange(row)] : []),
        `${row.wins}–${row.draws}–${row.losses}`, signed(row.stake),
        ...(report.shows_elo ? [row.elo ?? ""] : []),
    ]));
    node.dataset.key = "standings";
    const legend = breaks.map((each) => `${t(`by.${each}`)}: ${t(`by.${each}.hint`)}.`).join(" ");
    return [node, el("p", { class: "soft small legend" }, legend,
        isRated && ` ${t("ratings.hint")}`)];
}

/** @param {string} tournament @param {import("../game/types.js").Match} row */
function pairing(tournament, row) {
    const { match, players, score, winner } = row, ending = endingText(row);
    const [first, second] = players.map((name) =>
        el("span", { class: name === winner && "winner" }, name));
    if (!second) {
        return el("div", { class: "pairing" }, el("span"), first,
            el("i", { class: "soft" }, t("bye")));
    }
    return el("a", { class: "pairing", href: watchLink(tournament, match), "data-key": match },
        el("span", { class: "soft small", title: t("board", { board: row.board ?? "" }) },
            row.board),
        first, el("b", {}, score.map(scoreText).join(" – ")), second,
        !!ending && el("small", { class: "soft" }, ending));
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
        const last = matches.reduce((most, { round }) => Math.max(most, round), 0);
        const round = this._chosen || (matches.find((match) => !match.finished)?.round ?? last);
        this._shown = round;
        update(this.element,
            el("div", { class: "title" }, el("h2", {}, t("pairings")),
                last > 1 && el("div", { class: "rounds" }, this._roundButton("left", round > 1),
                    t("round", { round }), this._roundButton("right", round < last))),
            el("div", {}, ...matches.filter((match) => match.round === round)
                .map((match) => pairing(report.tournament, match))),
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
    const live = new Tiles(), pairings = new Pairings();
    const tree = el("section", { class: "stack", hidden: true });
    setTitle(name);
    return {
        element: el("div", { class: "stack loose" }, top, live.element, tree,
            el("div", { class: "halves" },
                el("section", { class: "stack" },
                    el("div", { class: "title" }, el("h2", {}, t("standings"))), ranking),
                pairings.element)),
        games: live,
        async fetch() {
            const report = await request(tournamentPath(name));
            update(top, ...heading(report));
            update(ranking, ...standings(report));
            const drawn = bracket(report, (match) => watchLink(name, match.match));
            tree.hidden = !drawn;
            update(tree, el("h2", {}, t("bracket")), drawn);
            pairings.show(report);
            return [report];
        },
    };
}
