// Sends the organiser's commands, and tells the page when one has changed something.
import { linkToken, request, statusOf } from "../common/api.js";
import { el } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { ask, toast } from "../common/notices.js";
import { explainRefusal } from "./refusals.js";

/** @type {() => Promise<void>} */
let changed = async () => {};

/** @param {() => Promise<void>} listener A command is done only once this has finished. */
export function onChange(listener) {
    changed = listener;
}

/** A command that only reads. @param {string} command @param {object} parameters */
export const query = (command, parameters = {}) =>
    request("api/commands", { token: linkToken(), body: { command, ...parameters } });

/** A command that changes something. @param {string} command @param {object} parameters */
export async function change(command, parameters) {
    const answer = await query(command, parameters);
    await changed();
    return answer;
}

/** Why a command failed. A rare cause stays in the daemon's English. @param {unknown} error */
export function causeOf(error) {
    if (statusOf(error) === 0) return el("span", {}, t("error.silent"));
    if (statusOf(error) === 401) return el("span", {}, t("locked.how"));
    const cause = /** @type {Error} */ (error).message;
    return el("span", {}, el("strong", {}, t("error.cause")), " ",
        explainRefusal(cause) ?? el("span", { lang: "en" }, cause));
}

/**
 * Sends a command for a button, and shows a refusal in a dialog.
 * @param {string} command
 * @param {object} parameters
 * @param {string} [done] What to say if it worked.
 */
export async function act(command, parameters, done) {
    try {
        const answer = await change(command, parameters);
        if (done) toast(done);
        return answer;
    } catch (error) {
        await changed();
        await ask({ title: t("error.title") }, el("p", { class: "problem" }, causeOf(error)));
        return null;
    }
}
