// The ready check before a game, and the way to it from the game before.
import { button, el, setText, update } from "../../report/dom.js";
import { t } from "../common/words.js";
import { Clock, hasTwoClocks, timeText } from "../game/clock.js";
import { opponentOf, placeText, progressText, sameMatch } from "../game/record.js";
import { send } from "./actions.js";
import { ruleParagraphs } from "./guide.js";
import { callOffButton } from "./member.js";
import { showResults } from "./results.js";
import { ownGain, ownScore } from "./score.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../game/types.js").OwnGame} OwnGame */

/** The time until whoever is not ready forfeits. */
export class Deadline {
    constructor() {
        this._clock = new Clock();
        this._label = el("span");
        this.element = el("p", { class: "deadline" }, this._label, " ", this._clock.element);
    }

    /** @param {OwnGame | null} game */
    show(game) {
        const ms = game?.ready_ms ?? null;
        this.element.hidden = ms === null;
        setText(this._label, t(game?.actions.includes("ready") ? "ready.by" : "ready.they-by"));
        this._clock.set(ms, game?.receivedAt ?? null);
    }
}

/** Within a match the terms are known, so one tap leaves the finished game and says "ready".
 * @param {Session} session @param {import("../game/types.js").GameRecord} finished */
export function continueButton(session, finished) {
    const next = session.me?.game;
    const attributes = { class: "primary wide", "data-key": "continue" };
    if (next && sameMatch(next, finished) && next.actions.includes("ready"))
        return button(t("ready.next", { game: next.game }), () => send(session, "ready"),
            attributes);
    return button(t("continue"), () => session.goOn(), attributes);
}

/** @param {OwnGame} game @param {string} me @returns {[string, string | false][]} */
function termRows(game, me) {
    const { standing } = game;
    const player = game.players.find(({ name }) => name === me);
    const clocks = [
        player?.turn_ms && hasTwoClocks(player) &&
            t("ready.turn-time", { time: timeText(player.turn_ms) }),
        player?.game_ms && t("ready.game-time", { time: timeText(player.game_ms) }),
    ];
    const stake = { count: standing.stake, gain: ownGain(standing, me) };
    return [
        ["ready.opener", game.opener === me ? t("you") : game.opener],
        ["ready.time", clocks.filter(Boolean).join(", ") || t("ready.no-limit")],
        ["stake", standing.stake > 0 && t("stake.terms", stake)],
    ];
}

/** @param {OwnGame} game @param {string} me */
function introduction(game, me) {
    const isEngine = game.players.some((player) => player.engine);
    return [
        el("p", { class: "soft" },
            `${game.tournament} · ${placeText(game)} · ${progressText(game)}`),
        el("h1", { class: "versus" }, el("span", {}, me), " ",
            el("b", {}, ownScore(game.standing, me)), " ",
            el("span", {}, opponentOf(game, me), isEngine && " ",
                isEngine && el("span", { class: "badge" }, t("engine")))),
        game.moves.length > 0 && el("p", { class: "interrupted" }, t("ready.interrupted")),
        el("dl", {}, ...termRows(game, me).flatMap(([key, value]) =>
            value ? [el("dt", {}, t(key)), el("dd", {}, value)] : [])),
        el("div", { class: "card stack" }, ...ruleParagraphs(game)),
    ];
}

export class ReadyCheck {
    constructor() {
        this._introduction = el("div", { class: "stack" });
        this._answer = el("div", { class: "controls", "aria-live": "polite" });
        this._deadline = new Deadline();
        this.element = el("div", { class: "ready", tabindex: -1 }, this._introduction,
            el("div", { class: "answer" }, this._deadline.element, this._answer));
    }

    /** @param {Session} session @param {OwnGame} game @param {string} me */
    show(session, game, me) {
        const isAwaited = game.players.some(({ name, ready }) => name !== me && !ready);
        const wait = t(isAwaited ? "ready.waiting" : "ready.starting",
            { name: opponentOf(game, me) });
        update(this._introduction, ...introduction(game, me),
            button(t("results"), () => showResults(session), { "data-key": "own-results" }),
            callOffButton(session));
        update(this._answer, game.actions.includes("ready") && !session.isInDoubt
            ? button(t("ready"), () => send(session, "ready"),
                { class: "primary wide", "data-key": "ready" })
            : el("p", { class: "waiting wide" }, session.isInDoubt ? t("in-doubt") : wait));
        this._deadline.show(game);
    }
}
