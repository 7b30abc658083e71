// The player's standing, and all his matches and byes: in the lobby, and in a dialog from anywhere.
import { el, fill } from "../../report/dom.js";
import { ask } from "../common/dialog.js";
import { icon } from "../common/icons.js";
import { scoreText, signed } from "../common/numbers.js";
import { groupTitle } from "../common/standings.js";
import { onLanguage, t } from "../common/words.js";
import { endingText, placeText, tieBreaks, watchLink } from "../game/record.js";
import { ownScore } from "./score.js";

/** @typedef {import("../game/types.js").Me} Me */
/** @typedef {import("../game/types.js").Results} Results */
/** @typedef {import("./session.js").Session} Session */

/** @param {string[][]} figures Each a key and its value. */
const figureList = (figures) => el("dl", { class: "figures" },
    ...figures.map(([key, value]) => el("div", {}, el("dt", {}, t(key)), el("dd", {}, value))));

/** @param {Results} results */
function standing({ players, rank_by, standing: row }) {
    const rank = row.group ? `${row.group_rank} · ${groupTitle(row.group)}`
        : `${row.rank} / ${players}`;
    const figures = [["results.rank", rank],
        ["results.points", scoreText(row.points)], ["stake", signed(row.stake)]];
    const breaks = tieBreaks(rank_by, players)
        .map((each) => `${t(`by.${each}`)}: ${scoreText(row.tiebreaks[each] ?? 0)}`);
    return el("div", { class: "card stack" },
        figureList(figures),
        breaks.length > 0 && el("p", { class: "soft small" }, breaks.join(" · ")));
}

/** @param {NonNullable<Results["team"]>} team */
function teamStanding({ teams, standing: row, ties }) {
    const figures = [
        ["results.rank", row.group ? `${row.group}${row.group_rank}` : `${row.rank} / ${teams}`],
        ["by.board-points", scoreText(row.board_points)], ["results.points", scoreText(row.points)],
    ];
    /** @param {import("../common/teams.js").Tie} tie */
    const line = ({ round, teams: names, score, finished }) => {
        const own = names.indexOf(row.name), other = names[1 - own];
        const result = finished || score.some(Boolean)
            ? `: ${scoreText(score[own])} – ${scoreText(score[1 - own] ?? 0)}` : "";
        const tie = other ? t("results.against", { team: other }) + result : t("results.bye");
        return el("p", { class: "soft small" }, `${t("round", { round })} · ${tie}`);
    };
    return el("div", { class: "card stack own-team" }, el("h2", {}, row.name),
        figureList(figures),
        el("div", {}, ...ties.map(line)));
}

/** @param {import("../game/types.js").OwnMatch} match */
const byeRow = ({ round, points }) => el("div", {},
    el("span", { class: "soft small" }, t("round", { round })),
    el("strong", {}, t("results.bye")), el("b", {}, points > 0 && `+${scoreText(points)}`));

/** @param {Me} me @param {import("../game/types.js").OwnMatch} match */
function matchRow({ name, tournament }, match) {
    if (match.players.length === 1) return byeRow(match);
    const hasScore = match.score.some(Boolean);
    const note = [endingText(match), match.outcome && t(`results.${match.outcome}`)];
    return el("a", { href: watchLink(tournament, match.match), target: "_blank" },
        el("span", { class: "soft small" }, placeText(match)),
        el("strong", {}, match.players.find((player) => player !== name)),
        hasScore ? el("b", {}, ownScore(match, name))
            : el("span", { class: "soft" }, !match.finished && t("results.ahead")),
        note.some(Boolean) && el("small", { class: "soft" }, note.filter(Boolean).join(" ")));
}

/** Links open a tab of their own, so that this one can still call the player to a game.
 * @param {Me} me @param {Results | null} results */
export const resultParts = (me, results) => [
    !!results?.team && me.state !== "waiting" && teamStanding(results.team),
    results && me.state !== "waiting" && standing(results),
    !!results?.matches.length &&
        el("nav", { class: "own-matches", "aria-label": t("results.matches") },
            ...results.matches.map((match) => matchRow(me, match))),
    el("a", { class: "button", href: watchLink(me.tournament), target: "_blank" },
        t("results.watch")),
];

/** @param {Session} session */
export function showResults(session) {
    const { me } = session, content = el("div", { class: "stack" }, t("loading"));
    if (!me?.tournament) return;
    ask({ title: t("results") }, content);
    session.fetchResults().then((results) => fill(content, ...resultParts(me, results)),
        () => fill(content, t("results.unfetched")));
}

/** @param {Session} session */
export function resultsSwitch(session) {
    const node = el("button", {
        type: "button", class: "quiet square", "data-key": "results",
        onclick: () => showResults(session),
    }, icon("cup"));
    const label = () => {
        node.title = t("results");
        node.setAttribute("aria-label", t("results"));
    };
    onLanguage(label);
    label();
    return node;
}
