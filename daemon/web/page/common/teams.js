// The tables of a team event, from its report: for the organiser, the spectators and for paper.
import { el, table } from "../../report/dom.js";
import { scoreText } from "./numbers.js";
import { groupsOf, groupTitle } from "./standings.js";
import { t } from "./words.js";

/**
 * @typedef {{round: number, tie: number, teams: string[], score: number[], matches: number[],
 *     winner: string | null, finished: boolean, bye: string | null, ending: string | null,
 *     group?: string}} Tie
 * @typedef {{rank: number, name: string, status: string, board_points: number, points: number,
 *     wins: number, draws: number, losses: number, tiebreaks: Record<string, number>,
 *     group?: string, group_rank?: number}} Team
 * @typedef {{board: number, standings: {rank: number, name: string, team: string, points: number,
 *     played: number}[]}} BestPlayers
 * @typedef {{teams?: Team[], ties?: Tie[], teams_rank_by?: string[],
 *     best_players?: BestPlayers[]}} TeamReport
 */

const BEST_OF_A_BOARD = 3;

/** Such as "2½ – 1½". @param {Tie} tie */
export const tieScore = ({ score }) => score.map(scoreText).join(" – ");

/** @param {string} title */
const figure = (title) => ({ title, kind: "number" });

/** @param {string} label @param {Team[]} teams @param {string[]} criteria */
function teamsTable(label, teams, criteria) {
    const columns = [{ title: "#", kind: "rank" }, { title: t("team"), kind: "name" },
        ...criteria.map((each) => figure(t(`by.${each}`))), figure(t("team.record"))];
    /** @param {Team} team @param {string} criterion */
    const value = (team, criterion) =>
        scoreText(criterion === "board-points" ? team.board_points : team.tiebreaks[criterion]);
    return table(label, columns, teams.map((team) => [
        team.group_rank ?? team.rank,
        el("span", {}, el("strong", {}, team.name), " ",
            team.status !== "active" && el("span", { class: "badge" }, t("team.out"))),
        ...criteria.map((each, i) => el(i ? "span" : "b", {}, value(team, each))),
        `${team.wins}–${team.draws}–${team.losses}`,
    ]));
}

/** One table, or one for each group. @param {TeamReport} report */
function teamTables({ teams = [], teams_rank_by = [] }) {
    const ranking = teams_rank_by.filter((each) => each !== "stage");
    const criteria = ranking.includes("board-points") ? ranking : [...ranking, "board-points"];
    const groups = teams.some(({ group }) => group) ? groupsOf(teams) : [""];
    const tables = groups.flatMap((group) => {
        const title = groupTitle(group);
        const own = teams.filter((team) => (team.group ?? "") === group);
        return [!!title && el("h3", {}, title), teamsTable(title || t("teams"), own, criteria)];
    });
    const legend = ranking.filter((each) => !/^board-\d/.test(each)).map((each) =>
        `${t(`by.${each}`)}: ${each === "points" ? t("team.points.hint") : t(`by.${each}.hint`)}.`);
    return [...tables, el("p", { class: "soft small" }, legend.join(" "))];
}

/** @param {TeamReport} report */
function bestPlayers({ best_players = [] }) {
    const rows = best_players.flatMap(({ board, standings }) => standings
        .filter(({ rank }) => rank <= BEST_OF_A_BOARD)
        .map(({ rank, name, team, points, played }) => [board, rank,
            el("div", {}, el("strong", {}, name), el("p", { class: "soft small" }, team)),
            `${scoreText(points)} / ${played}`]));
    const columns = [{ title: t("team.board"), kind: "rank" }, { title: "#", kind: "rank" },
        { title: t("column.name"), kind: "name" }, figure(t("by.points"))];
    return rows.length === 0 ? []
        : [el("h2", {}, t("team.best")), table(t("team.best"), columns, rows)];
}

/** What goes above the players' standings; null unless it is a team event.
 * @param {TeamReport} report */
export const teamStandings = (report) => !report.teams ? null
    : el("div", { class: "team-standings" }, el("h2", {}, t("teams")), ...teamTables(report),
        ...bestPlayers(report), el("h2", {}, t("team.players")));
