// Sends what the player does, asks first where a slip would be costly, and explains a refusal.
import { button, el } from "../../report/dom.js";
import { ask } from "../common/dialog.js";
import { clearToasts, toast } from "../common/notices.js";
import { loadSentences, say, t } from "../common/words.js";
import { isLive, watchLink } from "../game/record.js";
import { showRules } from "./guide.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../game/types.js").OwnGame} OwnGame */

/** @param {import("../common/api.js").ApiError} error */
export async function refusalText({ status, sentence, message }) {
    if (status === 429) return t("refused.busy");
    if (!say(sentence)) await loadSentences(sentence);
    return say(sentence) ?? message;
}

/** @param {Session} session @param {string} action @param {object} [details] */
export function send(session, action, details) {
    clearToasts();
    return session.act(action, details).catch(async (error) => toast(await refusalText(error)));
}

/** @param {Session} session @param {string} action @param {() => object} details */
async function sendIfSure(session, action, details) {
    const asked = session.me?.game;
    const labels = { title: t(`${action}.ask`), confirm: t(action) };
    // The game may end while the dialog is open, and the answer must not reach the next one.
    if (await ask(labels, el("p", {}, t(`${action}.why`))) && asked)
        send(session, action, { game: asked.id, ...details() });
}

/** In a tab of its own, so that this one can still call the player to the next game.
 * @param {import("../game/types.js").GameRecord} finished */
const replayLink = ({ tournament, match, game }) => el("a",
    { class: "button quiet", href: watchLink(tournament, match, game), target: "_blank" },
    t("replay"));

/**
 * Rules, pass, draw and resign; after the game, rules and its replay.
 * @param {Session} session
 * @param {import("../game/types.js").GameRecord} game
 * @param {string[]} allowed
 * @param {() => object} details
 */
export function toolButtons(session, game, allowed, details) {
    const rules = button(t("rules"), () => showRules(game),
        { class: "quiet", "data-key": "rules" });
    if (!isLive(game)) return [rules, replayLink(game)];
    const actions = [...(game.rule === "renju" ? ["pass"] : []), "offer-draw", "resign"];
    return [
        rules,
        ...actions.map((action) => button(t(action), () => sendIfSure(session, action, details),
            { class: "quiet", "data-key": action, disabled: !allowed.includes(action) })),
    ];
}

/** @param {Session} session */
export function offerButtons(session) {
    return el("div", { class: "buttons" }, ...["accept-draw", "decline-draw"].map((action) =>
        button(t(action), () => send(session, action), { "data-key": action })));
}
