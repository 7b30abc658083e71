// What a player sees while there is no game to play, and why there is none.
import { el } from "../../report/dom.js";
import { t } from "../common/words.js";
import { memberParts } from "./member.js";
import { resultParts } from "./results.js";

/** @typedef {import("../game/types.js").Results} Results */

/** The bye that stands between the player and his next match. @param {Results | null} results */
function presentBye(results) {
    const matches = results?.matches ?? [];
    const next = matches.findIndex(({ players, finished }) => players.length === 2 && !finished);
    const before = matches[(next < 0 ? matches.length : next) - 1];
    return before?.players.length === 1 ? before : null;
}

/** @param {string} key @param {Record<string, string | number>} values */
const message = (key, values = {}) =>
    [el("h1", { "data-situation": key }, t(`lobby.${key}`, values)),
        el("p", {}, t(`lobby.${key}.why`, values))];

/** @param {import("../game/types.js").Me} me @param {Results | null} results */
function situation(me, results) {
    if (results?.out && (me.state !== "finished" || results.out.reason !== "knocked-out"))
        return message(results.out.reason);
    if (me.state === "finished" && results?.standing.finals)
        return message(results.standing.finals);
    if (me.state !== "running") return message(me.state);
    if (me.paper) return message("paper", me.paper);
    const tie = results?.team?.ties.find(({ finished }) => !finished);
    if (tie && !results?.matches.some(({ match }) => tie.matches.includes(match)))
        return message("reserve", { round: tie.round });
    const bye = presentBye(results);
    return bye ? message("bye", { round: bye.round }) : message("between");
}

/** @param {import("./session.js").Session} session */
export function lobby(session) {
    const { me, results, badLink } = session;
    if (badLink) return message("bad-link");
    if (!me) return [el("p", { class: "soft" }, t("loading"))];
    const keep = me.member && el("p", { class: "soft small" }, t("lobby.keep"));
    if (!me.tournament) return [el("h1", {}, me.name), ...memberParts(session), keep];
    return [el("p", { class: "soft" }, `${me.name} · ${me.tournament}`),
        ...situation(me, results), ...memberParts(session), ...resultParts(me, results), keep];
}
