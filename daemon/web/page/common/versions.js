// An author's versions, as his page and the organiser's show them and send them.
import { el } from "../../report/dom.js";
import { ApiError, OUT_OF_REACH, request } from "./api.js";
import { loadSentences, say, t } from "./words.js";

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

export const PART_BYTES = 4 * 1024 * 1024;
const PART_TIMEOUT_MS = 5 * 60 * 1000;
const RETRY_MS = 2000;
const MOST_TRIES = 5;

/** A part that may have come already is safe to send again, unless it makes the version.
 * @param {Blob} file @param {number} offset @param {string} token */
async function sendPart(file, offset, token) {
    const path = `api/me/submissions?offset=${offset}&total=${file.size}`;
    const body = file.slice(offset, offset + PART_BYTES), isLast = offset + PART_BYTES >= file.size;
    for (let tries = 1; ; tries++) {
        try {
            return await request(path, { token, body, timeoutMs: PART_TIMEOUT_MS });
        } catch (error) {
            if (!(error instanceof ApiError)) throw error;
            await loadSentences(error.refusal);
            const isBusy = error.sentence?.code === "too-many-requests";
            const isLost = !isLast && OUT_OF_REACH.includes(error.status);
            if (tries === MOST_TRIES || !(isBusy || isLost)) throw error;
            await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        }
    }
}

/** The sentence of a refusal can be said.
 * @param {Blob} file @param {string} token @param {(share: number) => void} onProgress
 * @returns {Promise<number>} The number of the version. */
export async function upload(file, token, onProgress = () => {}) {
    for (let offset = 0; ; offset += PART_BYTES) {
        onProgress(offset / (file.size || 1));
        const { version } = await sendPart(file, offset, token);
        if (version) return version;
    }
}
