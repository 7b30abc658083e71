// The tab of the pairings: one round at a time, with a card for each match.
import { button, el } from "../../../report/dom.js";
import { scoreText } from "../../common/numbers.js";
import { t } from "../../common/words.js";
import { action, askForm, field, labelsOf, openMenu, select, tick } from "../forms.js";
import { printRound } from "../print.js";
import { act, propose } from "../propose.js";
import { part, show } from "../redraw.js";
import { go, linkTo, shownRound } from "../route.js";
import { lengthText, matchTitle, outcome, versus } from "../text.js";
import { followRound } from "./live.js";
import { correctGame, gameText, nextGame, openMatchMenu, resultOptions, which }
    from "./match-menu.js";
import { tieHeading } from "./teams.js";

/** @typedef {import("../types.js").Match} Match */
/** @typedef {import("../types.js").Round} Round */
/** @typedef {import("../types.js").Tournament} Tournament */

/** A ladder has no rounds, but the daemon lists its matches so many at a time. */
const LADDER_ROUND_MATCHES = 50;
const MOST_ROUND_LINKS = 15;

const toolbar = el("div");
const cards = el("div", { class: "matches" });
const tab = el("div", { class: "stack" }, toolbar, cards);

/** @type {{status: Tournament, round: Round}} A menu opens on the newest state. */
let latest;

/** @param {Match} match @param {string} winner @param {string} said */
function resultButton(match, winner, said) {
    const enter = () => act("game",
        { ...which(latest.status, match), winner, game: nextGame(match) },
        resultOptions(latest.status));
    return button(t(winner === "draw" ? "result.draw" : "won"), enter,
        { "aria-label": said, "data-key": `${winner} ${match.match}` });
}

/** @param {Match} match @param {import("../types.js").Game} game */
function gameChip(match, game) {
    const label = `${gameText(game)}. ${t("correct")}`;
    const unwon = game.result === "0-0" ? "0–0" : "½–½";
    const won = game.winner === match.players[0] ? "1–0" : "0–1";
    return button(game.winner === null ? unwon : won, () => correctGame(latest.status, match, game),
        { class: "chip", title: label, "aria-label": label,
            "data-key": `game ${match.match} ${game.game}` });
}

/** @param {number} number */
function openMenuOf(number) {
    const match = latest.round.matches.find((each) => each.match === number);
    if (match) openMatchMenu(latest.status, match);
}

/** @param {Match} match @param {string} title @param {boolean} started Whether its round has.
 * @param {string[]} teams Those of its two players, in a team event. */
function matchCard(match, title, started, teams) {
    const number = t("match", { match: match.match }), key = `more ${match.match}`;
    if (match.bye) {
        return el("article", { class: "match card over", "aria-label": number },
            el("p", { class: "side" }, el("strong", {}, match.players[0])),
            el("p", { class: "soft small" }, outcome(match)));
    }
    const takesResults = started && match.on_paper && !match.over;
    const sides = match.players.map((name, side) =>
        el("div", { class: name === match.winner ? "side winner" : "side" },
            el("span", {}, el("strong", {}, name),
                !!teams[side] && el("span", { class: "hint" }, teams[side])),
            el("span", { class: "score" }, scoreText(match.score[side])),
            takesResults && resultButton(match, side ? "second" : "first",
                t("result.won", { name }))));
    const kind = match.over ? "match card over" : "match card";
    return el("article", { class: kind, "aria-label": number, "data-focus-fallback": key },
        el("div", { class: "match-head" }, el("h3", {}, `${title} · ${lengthText(match)}`),
            button(t("more"), () => openMenuOf(match.match), { class: "quiet", "data-key": key,
                "aria-label": `${t("more")}: ${versus(match)}` })),
        ...sides,
        el("div", { class: "side" },
            el("p", { class: "soft small", "data-live": !match.over && match.match },
                match.over && outcome(match)),
            takesResults && resultButton(match, "draw", t("result.draw"))),
        match.games.length > 0 && el("div", { class: "chips" },
            ...match.games.map((game) => gameChip(match, game))));
}

/** @param {string} tournament @param {Round} round */
function swapPlayers(tournament, { round, matches, ties }) {
    const names = ties?.flatMap((tie) => tie.teams) ?? matches.flatMap((match) => match.players);
    const key = ties ? "team.swap" : "swap";
    /** @type {import("../forms.js").Choices} */
    const choices = names.map((name) => [name, name]);
    askForm({ title: t(key), confirm: t("swap.confirm"), text: t(`${key}.hint`) }, [
        field(t(ties ? "team" : "swap.player"), select("player", choices)),
        field(t("swap.other"), select("other", choices, names[1])),
        tick({ name: "force" }, t("swap.force")),
    ], ({ player, other, force }) =>
        propose("swap", { tournament, round, player, other, force: Boolean(force) }));
}

/** @param {Tournament} status @param {Round} shown */
function openRoundMenu({ tournament, format, last_round }, { round, matches }) {
    const open = matches.filter((match) => !match.over);
    const canRepair = ["swiss", "knockout"].includes(format) && round === last_round
        && matches.every((match) => match.bye || !match.started);
    /** @param {string} command @param {import("../commands.js").Parameters} parameters */
    const asked = (command, parameters) =>
        action(command, () => act(command, parameters, { labels: labelsOf(command) }));
    openMenu(t("round", { round }), [
        action("slips.print", () => printRound(true)),
        open.some((match) => !match.on_paper) && asked("paper", { tournament, round }),
        open.some((match) => match.on_paper)
            && action("phones", () => act("paper", { tournament, round, undo: true })),
        canRepair && asked("repair", { tournament }),
    ]);
}

/** @param {Tournament} status @param {number} shown */
function roundChooser({ tournament, format, last_round, round: current }, shown) {
    /** @param {number} round */
    const title = (round) => format !== "ladder" ? t("round", { round }) : t("ladder.matches",
        { first: (round - 1) * LADDER_ROUND_MATCHES + 1, last: round * LADDER_ROUND_MATCHES });
    const numbers = Array.from({ length: last_round }, (_, i) => i + 1);
    /** The current round's link names no round, so that it follows the tournament.
     * @param {number} round */
    const placeOf = (round) =>
        ({ t: tournament, tab: "pairings", ...round === current ? {} : { round: String(round) } });
    if (last_round <= MOST_ROUND_LINKS) {
        return numbers.map((round) => linkTo(placeOf(round),
            { class: round === current ? "pill running" : "pill", "data-key": `round ${round}`,
                "aria-current": round === shown && "page" }, title(round)));
    }
    return [el("select", { "aria-label": t("rounds"), "data-key": "rounds",
        onchange: (event) => go(placeOf(Number(event.target.value))) },
    ...numbers.map((round) =>
        el("option", { value: round, selected: round === shown }, title(round))))];
}

/** @param {Tournament} status @param {Round} shown */
function roundBar(status, shown) {
    const { tournament, last_round, round: current } = status;
    const hasRounds = status.format !== "ladder", canArrange = hasRounds && !shown.over;
    const isUntouched = !shown.over && shown.matches.every((match) => match.bye || !match.started);
    return part([tournament, last_round, current, shown.round, shown.over, isUntouched], () =>
        el("div", { class: "bar" },
            el("nav", { class: "rounds", "aria-label": t("rounds") },
                ...roundChooser(status, shown.round)),
            el("div", { class: "buttons toolbar" },
                // It keeps its place, or the round's first result would move every card.
                canArrange && button(t(shown.ties ? "team.swap" : "swap"),
                    () => swapPlayers(tournament, latest.round),
                    { "data-key": "swap", disabled: !isUntouched }),
                hasRounds && button(t("pairings.print"), () => printRound(false),
                    { "data-key": "print" }),
                canArrange && button(t("round.more"),
                    () => openRoundMenu(latest.status, latest.round), { "data-key": "round" }))));
}

/** @param {Tournament} status @param {Match} match @param {boolean} started
 * @param {string[]} teams */
function matchPart(status, match, started, teams = []) {
    const title = matchTitle(status, match);
    return part([title, started, teams, { ...match, live: null }],
        () => matchCard(match, title, started, teams));
}

/** Each tie's heading, and then its boards. @param {Tournament} status @param {Round} round
 * @param {boolean} started */
function tieParts(status, round, started) {
    const teamOf = new Map(status.entries.map(({ name, club }) => [name, club ?? ""]));
    const matchOf = new Map(round.matches.map((match) => [match.match, match]));
    return (round.ties ?? []).flatMap((tie) => {
        const boards = tie.bye ? [] : tie.matches.flatMap((number) => matchOf.get(number) ?? []);
        const takesLineups = status.state !== "finished" && !boards.some((it) => it.started);
        return [part([tie, takesLineups], () => tieHeading(tie, takesLineups, () => latest)),
            ...boards.map((match) => matchPart(status, match, started,
                match.players.map((name) => teamOf.get(name) ?? "")))];
    });
}

/** @param {import("../types.js").Event} event */
export function pairingsTab({ tournament: status }) {
    const { tournament, state } = status;
    const round = shownRound(status);
    if (!round) {
        show(toolbar, [part("none", () => el("p", { class: "empty" }, t("pairings.none")))]);
        show(cards, []);
        return tab;
    }
    latest = { status, round };
    const started = round.started && state !== "waiting";
    show(toolbar, [roundBar(status, round)]);
    show(cards, round.ties ? tieParts(status, round, started)
        : round.matches.map((match) => matchPart(status, match, started)));
    followRound(cards, { tournament, state, started, matches: round.matches });
    return tab;
}
