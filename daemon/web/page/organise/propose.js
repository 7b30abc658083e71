// Tries a change as a dry run first, and asks the organiser if it would do more than it names.
import { el, fill } from "../../report/dom.js";
import { ask } from "../common/dialog.js";
import { t } from "../common/words.js";
import { messageNode, noteList, notesOf } from "./answers.js";
import { change, dryRun, refreshed, refusalNodes, refusalOf } from "./commands.js";
import { radios } from "./forms.js";

/** @typedef {import("./commands.js").Parameters} Parameters */
/** @typedef {{parameters: Parameters, preview: import("./types.js").Preview}} Plan */
/**
 * @typedef {object} Options
 * @property {{title: string, confirm: string, text?: string}} [labels] With them it always asks.
 * @property {boolean} [mayKeepPairings] The next round may be on the boards already.
 * @property {(answer: any) => void} [moveOn]
 */

/** @param {string} command @param {Parameters} parameters @returns {Promise<Plan>} */
const planOf = async (command, parameters) =>
    ({ parameters, preview: await dryRun(command, parameters) });

/** @param {Plan} plan */
const consequences = ({ preview }) =>
    [el("p", {}, el("strong", {}, messageNode(preview))), noteList(notesOf(preview))];

/** The plan that the organiser agrees to, or null.
 * @param {NonNullable<Options["labels"]>} labels @param {Plan} asked
 * @param {Plan | null} keeping The same with the next round as it is, which is then the default. */
async function choose(labels, asked, keeping) {
    let chosen = keeping ?? asked;
    const follows = el("div", { class: "stack follows", "aria-live": "polite" },
        ...consequences(chosen));
    const round = asked.preview.pairs_again;
    const choice = keeping && radios(t("pairings.question", { round }), "pairings",
        [["keep", t("pairings.keep")], ["again", t("pairings.again", { round })]], "keep");
    choice?.addEventListener("change", ({ target }) => {
        chosen = keeping && /** @type {HTMLInputElement} */ (target).value === "keep"
            ? keeping : asked;
        fill(follows, ...consequences(chosen));
    });
    const text = labels.text && el("p", { class: "soft" }, labels.text);
    const hint = el("p", { class: "hint" }, t("follows.hint"));
    return await ask(labels, text, choice, follows, hint) ? chosen : null;
}

/** @param {string} command @param {Plan} asked */
async function planKeepingPairings(command, { parameters }) {
    const plan = await planOf(command, { ...parameters, keep_pairings: true });
    return plan.preview.pairs_again ? null : plan;
}

/** @param {string} command @param {Parameters} parameters @param {Options} options
 * @returns {Promise<any>} The answer, or null if the organiser thought better of it. */
export async function propose(command, parameters, { labels, mayKeepPairings, moveOn } = {}) {
    const asked = await planOf(command, parameters);
    if (!labels && !asked.preview.does_more) return change(command, parameters, { moveOn });
    const keeping = mayKeepPairings && asked.preview.pairs_again
        ? await planKeepingPairings(command, asked) : null;
    const chosen = await choose(labels ?? { title: t("follows"), confirm: t("follows.confirm") },
        asked, keeping);
    return chosen && change(command, chosen.parameters, { read: chosen.preview.notes, moveOn });
}

/** A `set`, which asks before it changes what games have been played under.
 * @param {Parameters} parameters @param {Options} options */
export async function proposeSettings(parameters, options = {}) {
    try {
        return await propose("set", parameters, options);
    } catch (error) {
        if (refusalOf(error).code !== "set-needs-force") throw error;
        const labels = { title: t("force"), confirm: t("force.confirm"), text: t("force.hint") };
        return propose("set", { ...parameters, force: true }, { ...options, labels });
    }
}

/** Shows in a dialog why a button's command failed. @param {unknown} error */
export async function showRefusal(error) {
    await refreshed();
    await ask({ title: t("error.title") }, el("div", { class: "problem" }, ...refusalNodes(error)));
    return null;
}

/** @type {Set<string>} */
const underWay = new Set();

/** Proposes a command for a button. A second press, before the first is answered, does nothing.
 * @param {string} command @param {Parameters} parameters @param {Options} options */
export async function act(command, parameters, options = {}) {
    const key = JSON.stringify([command, parameters]);
    if (underWay.has(key)) return null;
    underWay.add(key);
    const answer = await propose(command, parameters, options).catch(showRefusal);
    underWay.delete(key);
    return answer;
}
