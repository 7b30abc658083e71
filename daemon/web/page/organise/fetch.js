// Fetches what a screen needs and no more, since a large tournament's rounds, links and report are
// each a lot of work for the daemon.
import { requestReport } from "../common/api.js";
import { query } from "./commands.js";
import { route, tabOf } from "./route.js";

/** @typedef {import("./types.js").Event} Event */
/** @typedef {import("./types.js").Summary} Summary */
/** @typedef {import("./types.js").Tournament} Tournament */

/** With the round that is being played, and the one that is looked at.
 * @param {Summary} summary @returns {Promise<Tournament>} */
async function fetchStatus({ tournament, round }) {
    /** @type {Tournament} */
    const status = await query("status", { tournament, round: round || 1 });
    for (const wanted of [status.round, Number(route().round)]) {
        const isThere = status.rounds.some((each) => each.round === wanted);
        if (!isThere && Number.isInteger(wanted) && wanted >= 1 && wanted <= status.last_round)
            status.rounds.push(...(await query("status", { tournament, round: wanted })).rounds);
    }
    return status;
}

/** @param {Summary} summary @param {Event | null | undefined} before @returns {Promise<Event>} */
export async function fetchEvent(summary, before) {
    const name = summary.tournament, tab = tabOf(summary);
    const kept = before?.tournament.tournament === name ? before : null;
    const needsReport = ["standings", "bracket"].includes(tab) || summary.state === "finished"
        || summary.format === "ladder";
    const [tournament, links, report] = await Promise.all([
        fetchStatus(summary),
        tab === "players" ? query("links", { tournament: name }) : kept?.links,
        needsReport ? requestReport(name) : null,
    ]);
    return { tournament, links, report };
}
