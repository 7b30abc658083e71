// What the spectator's views have in common.
import { el, setText, update } from "../../report/dom.js";
import { t } from "../common/words.js";

/** @typedef {import("../game/types.js").GameRecord} GameRecord */
/** @typedef {import("../game/types.js").LiveGame} LiveGame */
/** @typedef {{tournament: string, state: string}} Listed */
/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => Promise<Listed[]>} fetch Gets what no event carries, and draws it. It gives
 *     the tournaments that the view shows.
 * @property {Listener} games
 */
/**
 * @typedef {object} Listener
 * @property {(games: LiveGame[]) => void} reset
 * @property {(game: GameRecord) => void} show
 * @property {(name: import("./tiles.js").GameName) => void} leave
 */

/** @param {string} state */
export const stateBadge = (state) => el("span", { class: `badge ${state}` }, t(`state.${state}`));

/** @param {{format: string, rule: string, size: number, games: number}} tournament
 * @param {number} players */
export function summary({ format, rule, size, games }, players) {
    return [t(`format.${format}`), t(`rule.${rule}`), `${size}×${size}`,
        t("count.players", { count: players }), t("count.games", { count: games })].join(" · ");
}

/** @param {string} title */
export function setTitle(title) {
    setText(/** @type {Node} */ (document.querySelector("title")), `${title} · gomokud`);
}

/** @param {HTMLElement} element */
export function showMissing(element) {
    update(element, el("h1", {}, t("missing")),
        el("a", { href: "./#" }, t("tournaments")));
}
