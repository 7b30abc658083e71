// Sends the organiser's commands, shows what the daemon says to them, and tells the page when one
// has changed something.
import { el } from "../../report/dom.js";
import { ApiError, linkToken, OUT_OF_REACH, request } from "../common/api.js";
import { loadSentences, t } from "../common/words.js";
import { noteList, notesOf, quoteTypedLines, sentenceNode } from "./answers.js";
import { addNotes, showMessage } from "./notes.js";

/** @typedef {Record<string, unknown>} Parameters */

/** @type {() => Promise<void>} */
let refresh = async () => {};

/** @param {() => Promise<void>} listener A command is done only once this has finished. */
export function onChange(listener) {
    refresh = listener;
}

/** Waits until the screen shows the daemon's present state. */
export const refreshed = () => refresh();

/** Afterwards every sentence of the answer or the refusal can be said. Its notes are the caller's
 * to show. @param {string} command @param {Parameters} parameters */
export async function send(command, parameters = {}) {
    /** @param {any} answer */
    const read = async (answer) => {
        await loadSentences(answer);
        if (typeof parameters.people === "string")
            quoteTypedLines([answer.sentence, ...answer.note_sentences ?? []], parameters.people);
        return answer;
    };
    const body = { command, ...parameters };
    return request("api/commands", { token: linkToken(), body }).then(read, async (error) => {
        await read(error.refusal);
        throw error;
    });
}

/** What a command would answer. @param {string} command @param {Parameters} parameters */
export const dryRun = (command, parameters) => send(command, { ...parameters, dry_run: true });

/** For a command that is sent again and again. @param {string} command
 * @param {Parameters} parameters */
export async function query(command, parameters = {}) {
    const answer = await send(command, parameters);
    addNotes(answer, parameters.tournament, { once: true });
    return answer;
}

/**
 * @typedef {object} ChangeOptions
 * @property {string[]} [read] The notes that the organiser has seen beforehand.
 * @property {(answer: any) => void} [moveOn] Goes where the change leads, before the redraw.
 */

/** Changes something at once; `propose` asks first where it should.
 * @param {string} command @param {Parameters} parameters @param {ChangeOptions} options */
export async function change(command, parameters, { read, moveOn } = {}) {
    const answer = await send(command, parameters);
    const about = command === "delete" ? null : answer.tournament ?? parameters.tournament;
    moveOn?.(answer);
    await refresh();
    addNotes(answer, about, { read });
    showMessage(answer);
    return answer;
}

/** @param {unknown} error @returns {import("./types.js").Said & {code?: string}} */
export const refusalOf = (error) => error instanceof ApiError ? error.refusal : {};

/** Why a command failed. @param {unknown} error */
export function causeOf(error) {
    if (!(error instanceof ApiError) || OUT_OF_REACH.includes(error.status))
        return el("span", {}, t("error.silent"));
    if (error.status === 401) return el("span", {}, t("locked.how"));
    return el("span", {}, el("strong", {}, t("error.cause")), " ",
        sentenceNode(error.sentence, error.message));
}

/** The same, with what the daemon noted on the way. @param {unknown} error */
export const refusalNodes = (error) => [causeOf(error), noteList(notesOf(refusalOf(error)))];
