// What a player sees while there is no game to play, and why there is none.
import { el } from "../common/dom.js";
import { scoreText, signed } from "../common/numbers.js";
import { t } from "../common/words.js";
import { endingText, watchLink } from "../game/record.js";
import { ownScore } from "./score.js";

/** @typedef {import("../game/types.js").Me} Me */
/** @typedef {import("../game/types.js").Report} Report */

/** @param {Me} me @param {Report | null} report */
function hasBye(me, report) {
    const round = report?.matches.find((match) => !match.finished)?.round;
    return report?.matches.some((match) =>
        match.round === round && match.players.length === 1 && match.players[0] === me.name);
}

/** @param {Me} me @param {Report | null} report */
function situation(me, report) {
    if (me.status !== "active") return me.status === "withdrawn" ? "withdrawn" : "disqualified";
    if (me.state !== "running") return me.state;
    if (me.paper) return "paper";
    return hasBye(me, report) ? "bye" : "between";
}

/** @param {Me} me @param {Report | null} report */
function ownStanding(me, report) {
    const row = report?.standings.find(({ name }) => name === me.name);
    if (!report?.games || !row) return null;
    const figures = [["lobby.rank", `${row.rank} / ${report.standings.length}`],
        ["lobby.points", scoreText(row.points)], ["stake", signed(row.stake)]];
    return el("dl", { class: "figures card" }, ...figures.map(([key, value]) =>
        el("div", {}, el("dt", {}, t(key)), el("dd", {}, value))));
}

/** @param {Me} me @param {import("../game/types.js").Match} match */
function ownMatch({ name, tournament }, match) {
    const isAhead = !match.finished && match.score.every((points) => points === 0);
    return el("a", { href: watchLink(tournament, match.match), target: "_blank" },
        el("span", { class: "soft" }, t("round", { round: match.round })),
        el("strong", {}, match.players.find((player) => player !== name)),
        isAhead ? el("span", { class: "soft" }, t("lobby.ahead"))
            : el("b", {}, ownScore(match, name)),
        !!endingText(match) && el("small", { class: "soft" }, endingText(match)));
}

/** The last match, which the organiser may have ended, and the next.
 * @param {Me} me @param {Report | null} report */
function ownMatches(me, report) {
    const own = (report?.matches ?? []).filter(({ players, ending }) =>
        players.length === 2 && players.includes(me.name) && ending !== "cancelled");
    const next = own.findIndex((match) => !match.finished);
    const shown = next < 0 ? own.slice(-1) : own.slice(Math.max(next - 1, 0), next + 1);
    return shown.length > 0 && el("nav", { class: "own-matches", "aria-label": t("lobby.matches") },
        ...shown.map((match) => ownMatch(me, match)));
}

/** @param {string} key @param {Record<string, string | number>} values */
const message = (key, values = {}) =>
    [el("h1", { "data-situation": key }, t(`lobby.${key}`, values)),
        el("p", {}, t(`lobby.${key}.why`, values))];

/** @param {import("./session.js").Session} session */
export function lobby({ me, report, badLink }) {
    if (badLink) return message("bad-link");
    if (!me) return [el("p", { class: "soft" }, t("loading"))];
    return [
        el("p", { class: "soft" }, `${me.name} · ${me.tournament}`),
        ...message(situation(me, report), me.paper ?? {}),
        ownMatches(me, report),
        ownStanding(me, report),
        // In a tab of its own, so that this one can still call the player to a game.
        el("a", { class: "button", href: watchLink(me.tournament), target: "_blank" },
            t("lobby.watch")),
    ];
}
