// The tab of the pairings: one round at a time, with a card for each match.
import { button, el } from "../common/dom.js";
import { t } from "../common/words.js";
import { act, change } from "./commands.js";
import { action, askForm, field, openMenu, select, tick } from "./forms.js";
import { followRound } from "./live.js";
import { correctGame, nextGame, openMatchMenu } from "./match-menu.js";
import { part, show } from "./redraw.js";
import { linkTo, route } from "./route.js";
import { gameOutcome, known, lengthText, outcome, points, versus } from "./text.js";

/** @typedef {import("./types.js").Match} Match */
/** @typedef {import("./types.js").Round} Round */
/** @typedef {import("./types.js").Tournament} Tournament */

/** @param {string} tournament @param {Match} match @param {string} winner @param {string} said */
function resultButton(tournament, match, winner, said) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
        if (event.detail > 1) return; // a double click must not enter two games
        act("game", { tournament, match: match.match, winner, game: nextGame(match) });
    };
    return el("button", { type: "button", onclick, "aria-label": said,
        "data-key": `${winner} ${match.match}` }, t(winner === "draw" ? "result.draw" : "won"));
}

/** @param {string} tournament @param {Match} match @param {import("./types.js").Game} game */
function gameChip(tournament, match, game) {
    const label = `${t("game", { game: game.game })}: ${gameOutcome(game)} ` +
        `(${known("reason", game.reason)}). ${t("correct")}`;
    const unwon = game.result === "0-0" ? "0–0" : "½–½";
    const won = game.winner === match.players[0] ? "1–0" : "0–1";
    return button(game.winner === null ? unwon : won, () => correctGame(tournament, match, game),
        { class: "chip", title: label, "aria-label": label,
            "data-key": `game ${match.match} ${game.game}` });
}

/**
 * @param {string} tournament
 * @param {Match} match
 * @param {boolean} started Whether its round has.
 * @param {() => void} onMore
 */
function matchCard(tournament, match, started, onMore) {
    const number = t("match", { match: match.match }), key = `more ${match.match}`;
    if (match.bye) {
        return el("article", { class: "match card over", "aria-label": number },
            el("p", { class: "side" }, el("strong", {}, match.players[0])),
            el("p", { class: "soft small" }, outcome(match)));
    }
    const takesResults = started && match.on_paper && !match.over;
    const sides = match.players.map((name, side) =>
        el("div", { class: name === match.winner ? "side winner" : "side" }, el("strong", {}, name),
            el("span", { class: "score" }, points(match.score[side])),
            takesResults && resultButton(tournament, match, side ? "second" : "first",
                t("result.won", { name }))));
    const kind = match.over ? "match card over" : "match card";
    return el("article", { class: kind, "aria-label": number, "data-focus-fallback": key },
        el("div", { class: "match-head" }, el("h3", {}, `${number} · ${lengthText(match)}`),
            button(t("more"), onMore, { class: "quiet", "data-key": key,
                "aria-label": `${t("more")}: ${versus(match)}` })),
        ...sides,
        el("div", { class: "side" },
            el("p", { class: "soft small", "data-live": !match.over && match.match },
                match.over && outcome(match)),
            takesResults && resultButton(tournament, match, "draw", t("result.draw"))),
        match.games.length > 0 && el("div", { class: "chips" },
            ...match.games.map((game) => gameChip(tournament, match, game))));
}

/** @param {string} tournament @param {Round} round */
function swapPlayers(tournament, { round, matches }) {
    const names = matches.flatMap((match) => match.players);
    /** @type {import("./forms.js").Choices} */
    const choices = names.map((name) => [name, name]);
    askForm({ title: t("swap"), confirm: t("swap.confirm"), text: t("swap.hint") }, [
        field(t("swap.player"), select("player", choices)),
        field(t("swap.other"), select("other", choices, names[1])),
        tick({ name: "force" }, t("swap.force")),
    ], ({ player, other, force }) =>
        change("swap", { tournament, round, player, other, force: Boolean(force) }));
}

/** @param {import("./types.js").Tournament} status @param {Round} shown */
function openRoundMenu({ tournament, format, rounds }, { round, matches }) {
    const open = matches.filter((match) => !match.over);
    const canRepair = ["swiss", "knockout"].includes(format) && round === rounds.at(-1)?.round
        && matches.every((match) => match.bye || !match.started);
    /** @param {string} key @param {string} command
     * @param {import("./commands.js").Parameters} parameters */
    const asked = (key, command, parameters) => action(key, () => askForm(
        { title: t(key), confirm: t(key), text: t(`${key}.hint`) }, [],
        () => change(command, parameters)));
    openMenu(t("round", { round }), [
        open.some((match) => !match.on_paper) && asked("paper", "paper", { tournament, round }),
        open.some((match) => match.on_paper)
            && action("phones", () => act("paper", { tournament, round, undo: true })),
        canRepair && asked("repair", "repair", { tournament }),
    ]);
}

const toolbar = el("div");
const cards = el("div", { class: "matches" });
const tab = el("div", { class: "stack" }, toolbar, cards);

/** @type {{status: Tournament, round: Round}} A menu opens on the newest state. */
let latest;

/** @param {Tournament} status */
export const shownRound = ({ rounds, round }) =>
    rounds.find((each) => each.round === Number(route().round))
    ?? rounds.find((each) => each.round === round) ?? rounds.at(0);

/** @param {Tournament} status @param {Round} shown */
function roundBar({ tournament, rounds, round: current }, shown) {
    const numbers = rounds.map(({ round }) => round);
    const isUntouched = !shown.over && shown.matches.every((match) => match.bye || !match.started);
    // The current round's link names no round, so that it follows the tournament.
    const links = () => numbers.map((round) => linkTo(
        { t: tournament, tab: "pairings", ...round === current ? {} : { round: String(round) } },
        { class: round === current ? "pill running" : "pill", "data-key": `round ${round}`,
            "aria-current": round === shown.round && "page" }, t("round", { round })));
    return part([tournament, numbers, current, shown.round, shown.over, isUntouched], () =>
        el("div", { class: "bar" },
            el("nav", { class: "rounds", "aria-label": t("rounds") }, ...links()),
            el("div", { class: "buttons toolbar" },
                isUntouched && button(t("swap"), () => swapPlayers(tournament, latest.round),
                    { "data-key": "swap" }),
                button(t("pairings.print"), () => print(), { "data-key": "print" }),
                !shown.over && button(t("round.more"),
                    () => openRoundMenu(latest.status, latest.round), { "data-key": "round" }))));
}

/** @param {number} number */
function openMenuOf(number) {
    const match = latest.round.matches.find((each) => each.match === number);
    if (match) openMatchMenu(latest.status, match);
}

/** @param {import("./types.js").Event} event */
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
    show(cards, round.matches.map((match) => part([tournament, started, { ...match, live: null }],
        () => matchCard(tournament, match, started, () => openMenuOf(match.match)))));
    followRound(cards, { tournament, state, started, matches: round.matches });
    return tab;
}
