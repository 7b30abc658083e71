// The tab of the pairings: one round at a time, by default the current one.
import { button, el } from "../common/dom.js";
import { t } from "../common/words.js";
import { followRound } from "./live.js";
import { openMatchMenu } from "./match-actions.js";
import { matchCard } from "./match-card.js";
import { part, show } from "./parts.js";
import { openRoundMenu, swapPlayers } from "./round-actions.js";
import { linkTo, route } from "./route.js";

/** @typedef {import("./types.js").Tournament} Tournament */
/** @typedef {import("./types.js").Round} Round */

const toolbar = el("div");
const cards = el("div", { class: "matches" });
const tab = el("div", { class: "stack" }, toolbar, cards);

/** @type {{status: Tournament, round: Round}} A menu opens on the newest facts. */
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
