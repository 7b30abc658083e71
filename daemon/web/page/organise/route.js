// Where the organiser is. It lives in the query, since the fragment holds the token.
import { el } from "../../report/dom.js";

/** @typedef {{t?: string, tab?: string, round?: string, from?: string, new?: string,
 *     season?: string, register?: string}} Route */

/** @returns {Route} */
export const route = () => Object.fromEntries(new URLSearchParams(location.search));

/** @type {Record<string, string>} */
const FIRST_TAB = { waiting: "players", finished: "standings" };
export const TABS = ["players", "pairings", "bracket", "standings", "corrections", "settings"];

/** @param {import("./types.js").Summary} tournament */
export const tabOf = ({ state }) =>
    TABS.find((each) => each === route().tab) ?? FIRST_TAB[state] ?? "pairings";

/** @param {import("./types.js").Tournament} status */
export const shownRound = ({ rounds, round }) =>
    rounds.find((each) => each.round === Number(route().round))
    ?? rounds.find((each) => each.round === round) ?? rounds[0];

/** @param {Route} place */
export const addressOf = (place) => `?${new URLSearchParams(place)}${location.hash}`;

/** @param {Route} place @param {{replace?: boolean}} options */
export function go(place, { replace = false } = {}) {
    history[replace ? "replaceState" : "pushState"](null, "", addressOf(place));
    dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * @param {Route} place
 * @param {import("../../report/dom.js").Attributes} attributes
 * @param {import("../../report/dom.js").Child[]} children
 */
export function linkTo(place, attributes, ...children) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        go(place);
    };
    return el("a", { href: addressOf(place), onclick, ...attributes }, ...children);
}
