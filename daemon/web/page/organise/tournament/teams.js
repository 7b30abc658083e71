// What the organiser does with a team: its line-ups, and the commands that take all its players.
import { button, el } from "../../../report/dom.js";
import { groupTitle } from "../../common/standings.js";
import { tieScore } from "../../common/teams.js";
import { t } from "../../common/words.js";
import { action, askForm, field, input, inRow, labelsOf, openMenu, reasonField, select, whole }
    from "../forms.js";
import { act, propose } from "../propose.js";
import { stageOf } from "../text.js";

/** @typedef {import("../../common/teams.js").Tie} Tie */
/** @typedef {import("../types.js").Round} Round */
/** @typedef {import("../types.js").Tournament} Tournament */

/** @param {Tournament} status @param {string} team */
const playersOf = ({ entries }, team) => entries.filter(({ club }) => club === team);

/** The team's players by board, and "" for an empty one. @param {Round} round @param {Tie} tie
 * @param {string} team */
const seated = (round, tie, team) => tie.matches.map((number, board) => {
    const match = round.matches.find((each) => each.match === number);
    const side = (tie.teams.indexOf(team) + board) % 2;
    const isEmpty = ["both-defaulted", side ? "second-defaulted" : "first-defaulted"]
        .includes(match?.ending ?? "");
    return isEmpty ? "" : match?.players[side] ?? "";
});

/** @param {Tournament} status @param {string} team @param {(string | null)[]} names By board. */
function boardFields(status, team, names) {
    const players = playersOf(status, team).filter((it) => it.status === "active");
    /** @type {import("../forms.js").Choices} */
    const choices = players.map(({ name }) => [name, name]);
    return Array.from({ length: status.boards ?? 0 }, (_, i) => field(t("board", { board: i + 1 }),
        select(`board ${i}`, i ? [...choices, ["", t("lineup.empty")]] : choices, names[i] ?? "")));
}

/** Empty boards are the last ones. @param {string} tournament @param {string} team
 * @param {import("../forms.js").Values} values */
function handIn(tournament, team, { round, ...boards }) {
    const players = Object.values(boards).filter(Boolean);
    return propose("lineup", { tournament, team, players, round: Number(round) });
}

/** @param {string} team */
const lineupLabels = (team) =>
    ({ title: `${t("lineup")}: ${team}`, confirm: t("save"), text: t("lineup.hint") });

/** @param {Tournament} status @param {Round} round @param {Tie} tie @param {string} team */
const askLineupOfTie = (status, round, tie, team) =>
    askForm(lineupLabels(team), boardFields(status, team, seated(round, tie, team)),
        (values) => handIn(status.tournament, team, { ...values, round: String(tie.round) }));

/** The first round that has not begun, as far as this page knows.
 * @param {Tournament} status */
const nextRound = ({ state, round, round_waits }) =>
    round_waits || state === "waiting" ? round || 1 : round + 1;

/** For any round, paired or not. @param {Tournament} status @param {string} team */
function askLineup(status, team) {
    const lineups = status.teams?.find(({ name }) => name === team)?.lineups ?? {};
    const usual = playersOf(status, team).filter((it) => it.status === "active")
        .map(({ name }) => name);
    const boards = el("div", { class: "stack" });
    const round = whole("round", 1, 9999, { value: nextRound(status), required: true });
    const showBoards = () => {
        boards.textContent = "";
        boards.append(...boardFields(status, team, lineups[round.value] ?? usual));
    };
    round.addEventListener("input", showBoards);
    showBoards();
    askForm(lineupLabels(team), [field(t("column.round"), round), boards],
        (values) => handIn(status.tournament, team, values));
}

/** @param {Tournament} status @param {string} team */
function openTeamMenu(status, team) {
    const who = { tournament: status.tournament, player: team }, next = nextRound(status);
    const players = playersOf(status, team), isOver = status.state === "finished";
    /** @param {string} wanted */
    const has = (wanted) => players.some((it) => it.status === wanted);
    /** @param {string} command */
    const takeOut = (command) => action(`team.${command}`, () =>
        askForm(labelsOf(`team.${command}`, team), [reasonField()],
            ({ reason }) => propose(command, { ...who, reason: reason || null })));
    const askBye = () => askForm(labelsOf("bye", team),
        [field(t("column.round"), whole("round", next, 99, { value: next, required: true }))],
        ({ round }) => propose("bye", { ...who, round: Number(round) }));
    const active = players.filter((it) => it.status === "active");
    const roundsOff = (active[0]?.byes ?? [])
        .filter((off) => off >= next && active.every(({ byes }) => byes.includes(off)));
    openMenu(team, [
        status.check_in && status.state === "waiting"
            && action("team.check-in", () => act("check-in", who)),
        action("team.rename", () => askRename(status, team)),
        !isOver && has("active") && status.format === "swiss" && action("bye", askBye),
        ...roundsOff.map((off) => ({ label: t("bye.undo", { round: off }),
            run: () => act("bye", { ...who, round: off, undo: true }) })),
        has("withdrawn") && action("team.return", () => act("enter", who)),
        !isOver && action("team.remove",
            () => act("remove", who, { labels: labelsOf("team.remove", team) })),
        !isOver && has("active") && takeOut("withdraw"),
        players.some((it) => it.status !== "disqualified") && takeOut("disqualify"),
    ]);
}

/** @param {Tournament} status @param {string} team */
const askRename = ({ tournament }, team) =>
    askForm({ title: `${t("team.rename")}: ${team}`, confirm: t("save") },
        [field(t("team"), input("name", { value: team, required: true, maxlength: 200 }))],
        ({ name }) => propose("rename", { tournament, player: team, name }));

/** Above a team's players. @param {string} team @param {boolean} isOver
 * @param {() => Tournament} latest A dialog opens on the newest state. */
export function teamRow(team, isOver, latest) {
    /** A player may have his team's name. @param {string} key */
    const labelled = (key) => ({ ...inRow(key, team), "data-key": `${key} team ${team}` });
    return el("li", { class: "team" }, el("h3", { class: "who" }, team),
        el("div", { class: "buttons" },
            !isOver && button(t("lineup"), () => askLineup(latest(), team), labelled("lineup")),
            button(t("more"), () => openTeamMenu(latest(), team), labelled("more"))));
}

/** Such as "Final · Group A", or "". @param {Tournament} status @param {Tie} tie */
export const tieCaption = (status, tie) => [stageOf(status, { match: tie.matches[0] }),
    groupTitle(tie.group)].filter(Boolean).join(" · ");

/** Above a tie's boards. @param {Tie} tie @param {boolean} takesLineups
 * @param {() => {status: Tournament, round: Round}} latest */
export function tieHeading(tie, takesLineups, latest) {
    const [first, second] = tie.teams;
    /** @param {string} team */
    const lineup = (team) => button(`${t("lineup")}: ${team}`,
        () => askLineupOfTie(latest().status, latest().round, tie, team),
        { "data-key": `lineup ${team}`, disabled: !takesLineups });
    const caption = [tieCaption(latest().status, tie), tie.bye && t(`bye.${tie.bye}`),
        second && tie.winner && t("tie.won", { team: tie.winner })].filter(Boolean).join(" · ");
    return el("div", { class: "tie bar" },
        el("div", {},
            second ? el("h2", {}, first, " ", el("b", {}, tieScore(tie)), " ", second)
                : el("h2", {}, first),
            el("p", { class: "soft small" }, caption)),
        // The buttons keep their place, or a tie's first result would move every card.
        !!second && el("div", { class: "buttons toolbar" }, ...tie.teams.map(lineup)));
}
