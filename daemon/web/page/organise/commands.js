// Sends the organiser's commands, shows what the daemon says to them, and tells the page when one
// has changed something.
import { ApiError, linkToken, OUT_OF_REACH, request } from "../common/api.js";
import { ask } from "../common/dialog.js";
import { el } from "../common/dom.js";
import { toast } from "../common/notices.js";
import { loadSentences, t } from "../common/words.js";
import { quoteTypedLines, sentenceNode, sentenceText } from "./answers.js";
import { addNotes } from "./notes.js";

/** @typedef {Record<string, unknown>} Parameters */

/** @type {() => Promise<void>} */
let changed = async () => {};

/** @param {() => Promise<void>} listener A command is done only once this has finished. */
export function onChange(listener) {
    changed = listener;
}

/** Afterwards every sentence of the answer or the refusal can be said.
 * @param {string} command @param {Parameters} parameters @param {{once?: boolean}} noteOptions */
async function send(command, parameters, noteOptions = {}) {
    /** @param {any} answer */
    const read = async (answer) => {
        await loadSentences(answer);
        if (typeof parameters.people === "string")
            quoteTypedLines([answer.sentence, ...answer.note_sentences ?? []], parameters.people);
        addNotes(answer, answer.tournament ?? parameters.tournament, noteOptions);
        return answer;
    };
    const body = { command, ...parameters };
    return request("api/commands", { token: linkToken(), body }).then(read, async (error) => {
        await read(error.refusal);
        throw error;
    });
}

/** For a command that is sent again and again. @param {string} command
 * @param {Parameters} parameters */
export const query = (command, parameters = {}) => send(command, parameters, { once: true });

/** A command that changes something. @param {string} command @param {Parameters} parameters */
export async function change(command, parameters) {
    const answer = await send(command, parameters);
    await changed();
    const lines = answer.message_sentences?.map(sentenceText);
    const message = lines?.every(Boolean) ? lines.join("\n") : answer.message;
    if (message) toast(message);
    return answer;
}

/** Why a command failed. @param {unknown} error */
export function causeOf(error) {
    if (!(error instanceof ApiError) || OUT_OF_REACH.includes(error.status))
        return el("span", {}, t("error.silent"));
    if (error.status === 401) return el("span", {}, t("locked.how"));
    return el("span", {}, el("strong", {}, t("error.cause")), " ",
        sentenceNode(error.sentence, error.message));
}

/** Sends a command for a button, and shows a refusal in a dialog.
 * @param {string} command @param {Parameters} parameters */
export async function act(command, parameters) {
    try {
        return await change(command, parameters);
    } catch (error) {
        await changed();
        await ask({ title: t("error.title") }, el("p", { class: "problem" }, causeOf(error)));
        return null;
    }
}
