// What a lasting link adds to the player's page: tournaments to join, and challenges.
import { button, el, fill } from "../../report/dom.js";
import { linkToken, request } from "../common/api.js";
import { ask, openDialog } from "../common/dialog.js";
import { toast } from "../common/notices.js";
import { t } from "../common/words.js";
import { refusalText } from "./actions.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../game/types.js").Challenge} Challenge */

/** The terms that the form offers, by rule. Through the API a challenge may set more.
 * @type {Record<string, {size: number, opening: string}>} */
const RULES = {
    caro: { size: 19, opening: "swap2" }, standard: { size: 15, opening: "swap2" },
    freestyle: { size: 15, opening: "swap2" }, renju: { size: 15, opening: "taraguchi-10" },
};
const LENGTHS = [9, 7, 5, 3, 1];
const MOVE_SECONDS = [40, 20, 60];
/** What the daemon takes for a term that is not given. */
const DEFAULTS = { rule: "caro", size: 19, opening: "swap2", best_of: 9 };

/** @param {Session} session @param {object} body */
const send = (session, body) =>
    session.arrange(body).catch(async (error) => toast(await refusalText(error)));

/** @param {Challenge["settings"]} settings */
function termsText(settings) {
    const { rule, size, opening, best_of, ...clocks } = { ...DEFAULTS, ...settings };
    const times = Object.entries(clocks).filter(([, time]) => time && time !== "none")
        .map(([key, time]) => t(`challenge.${key}`, { time }));
    const named = (/** @type {string} */ word) => word.trim().toLowerCase().replace(/[ _]/g, "-");
    return [t(`rule.${named(rule)}`), `${size}×${size}`, t(`opening.${named(opening)}`),
        t("challenge.best-of", { count: best_of }), ...times].join(" · ");
}

/** @param {string} label @param {string} name @param {[string | number, string][]} choices */
const choice = (label, name, choices) => el("label", {}, label,
    el("select", { name }, ...choices.map(([value, text]) => el("option", { value }, text))));

/** @param {Session} session */
async function askChallenge(session) {
    /** @type {string[]} */
    const people = await request("api/me/opponents", { token: linkToken() });
    const others = people.filter((name) => name !== session.me?.member?.name);
    const problem = el("p", { class: "problem", role: "alert" });
    const form = el("form", { class: "stack" },
        choice(t("challenge.opponent"), "opponent", others.map((name) => [name, name])),
        choice(t("challenge.rule"), "rule", Object.keys(RULES).map((it) => [it, t(`rule.${it}`)])),
        choice(t("challenge.length"), "best_of",
            LENGTHS.map((count) => [count, t("challenge.best-of", { count })])),
        choice(t("ready.time"), "move_time", MOVE_SECONDS.map((seconds) =>
            [`${seconds}s`, t("challenge.move_time", { time: `${seconds}s` })])),
        problem, el("div", { class: "buttons" }, button(t("cancel"), () => dialog.close()),
            el("button", { class: "primary", "data-key": "send" }, t("challenge.send"))));
    const dialog = openDialog(t("challenge"), form);
    form.addEventListener("submit", (event) => {
        event.preventDefault();
        const { opponent, ...terms } = Object.fromEntries(new FormData(form));
        const settings = { ...RULES[String(terms.rule)], ...terms };
        session.arrange({ action: "challenge", opponent, settings })
            .then(dialog.close, async (error) => fill(problem, await refusalText(error)));
    });
}

/** @param {string} title @param {Challenge} challenge @param {HTMLElement[]} buttons */
const challengeCard = (title, { settings }, ...buttons) => el("div", { class: "card stack" },
    el("strong", {}, title), el("p", { class: "soft small" }, termsText(settings)), ...buttons);

/** @param {Session} session */
function challengeParts(session) {
    const challenges = session.me?.member?.challenges;
    if (!challenges) return [];
    const { sent, received, last } = challenges;
    /** @param {string} key @param {string} action @param {Challenge} challenge */
    const answer = (key, action, { opponent }, kind = "") =>
        button(t(key), () => send(session, { action, opponent }), { class: kind, "data-key": key });
    const rematch = () => {
        const { opponent, settings } = session.me?.member?.challenges?.last ?? {};
        send(session, { action: "challenge", opponent, settings });
    };
    const open = () =>
        askChallenge(session).catch(async (error) => toast(await refusalText(error)));
    const isFree = !sent && (!last || last.finished);
    return [
        ...received.map((each) => challengeCard(t("challenge.from", { name: each.opponent }), each,
            answer("challenge.accept", "accept-challenge", each, "primary"),
            answer("challenge.decline", "decline-challenge", each))),
        sent && challengeCard(t("challenge.to", { name: sent.opponent }), sent,
            answer("challenge.withdraw", "decline-challenge", sent)),
        isFree && last && !received.some(({ opponent }) => opponent === last.opponent) &&
            button(t("challenge.rematch", { name: last.opponent }), rematch,
                { "data-key": "rematch" }),
        isFree && button(t("challenge"), open, { "data-key": "challenge" }),
    ];
}

/** @param {Session} session */
export function memberParts(session) {
    const member = session.me?.member;
    if (!member) return [];
    return [
        ...member.can_join.map((tournament) => button(t("join", { tournament }),
            () => send(session, { action: "join", tournament }),
            { class: "primary", "data-key": "join" })),
        ...challengeParts(session),
    ];
}

/** The way out of a challenge's match, until its first game begins. @param {Session} session */
export function callOffButton(session) {
    const game = session.me?.game, last = session.me?.member?.challenges?.last;
    if (!last || game?.tournament !== last.tournament || game.game > 1 || game.moves.length > 0)
        return null;
    const labels = { title: t("challenge.call-off.ask"), confirm: t("challenge.call-off") };
    return button(t("challenge.call-off"), async () => await ask(labels) &&
        send(session, { action: "decline-challenge", opponent: last.opponent }),
    { "data-key": "call-off" });
}
