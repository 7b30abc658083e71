// An author's versions, as his page and the organiser's show them.
import { el } from "./dom.js";
import { say, t } from "./words.js";

/**
 * @typedef {import("./sentence.js").Sentence} Sentence
 * @typedef {{version: number, state: string, size: number, received_at: number,
 *     failure: string | null, failure_sentence: Sentence | null, log?: string}} Version
 * @typedef {{open: boolean, closed: string | null, closed_sentence: Sentence | null,
 *     deadline_at: number | null, uploads_per_hour: number, most_mib: number}} Submissions
 */

/** @param {Version} version */
export const isPending = ({ state }) => ["waiting", "building", "testing"].includes(state);

/** @param {Version} version */
export const versionBadge = ({ state }) =>
    el("span", { class: `badge version-${state}` }, t(`version.${state}`));

/** Its first line; the log has the engine's own words. @param {Version} version */
export const failureOf = ({ failure, failure_sentence }) =>
    (say(failure_sentence) ?? failure)?.split("\n")[0];
