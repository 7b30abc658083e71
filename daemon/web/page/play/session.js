// What the daemon says about this player, kept up to date. An event only prompts a request, so the
// page never works a state out for itself, and has nothing to mend after a gap.
import { linkToken, OUT_OF_REACH, request, statusOf, throttled } from "../common/api.js";
import { EventStream } from "../common/events.js";
import { recall, remember } from "../common/storage.js";
import { isLive, sameMatch } from "../game/record.js";
import { turnKey } from "./draft.js";

/** @typedef {import("../game/types.js").GameRecord} GameRecord */
/** @typedef {import("../game/types.js").Me} Me */
/** @typedef {import("../game/types.js").OwnGame} OwnGame */
/** @typedef {{action: string, game: OwnGame, answer: "awaited" | "given" | "lost"}} Sent */

// A clock may be running, so a connection that dies without a word must be found out soon.
const TIMEOUT_MS = 6000;
const POLL_MS = 5000;
const TOURNAMENT_INTERVAL_MS = 2000;

/** These mean the same whatever has been played meanwhile. */
const AT_ANY_MOVE = ["resign", "offer-draw", "accept-draw", "decline-draw"];

/** A member's result stays seen when his page goes on to another tournament.
 * @param {Me} me @param {number} id A finished game's. */
const seenMark = (me, id) =>
    JSON.stringify(me.member ? [linkToken(), id] : [me.tournament, me.name, id]);

/** His page may come back to a tournament whose last game is older than the one that he saw last.
 * @param {Me} me @param {number} id */
function hasSeen(me, id) {
    const mark = recall("seen"), [whose, lastSeen] = JSON.parse(mark ?? "[]");
    return mark === seenMark(me, id) || (whose === linkToken() && id < lastSeen);
}

/** Of two games' ids. @param {number | null} one @param {number | undefined} other */
const newer = (one, other) => Math.max(one ?? 0, other ?? 0);

/** @param {Me} me */
const isReady = (me) => me.game?.players.some(({ name, ready }) => name === me.name && ready);

/** @param {OwnGame} game @param {string} me */
export const drawsDeclined = (game, me) =>
    game.players.find(({ name }) => name === me)?.draws_declined ?? 0;

/** Whether the game shows no sign of an action. @param {Sent} sent @param {Me} me */
function isStillToDo({ action, game: before }, { game, name }) {
    if (game?.id !== before.id || !game.actions.includes(action)) return false;
    if (action === "offer-draw") return drawsDeclined(game, name) === drawsDeclined(before, name);
    return AT_ANY_MOVE.includes(action) || turnKey(game) === turnKey(before);
}

export class Session {
    /** @param {{onChange: () => void, onUndelivered: () => void}} listener */
    constructor(listener) {
        /** @type {Me | null} */
        this.me = null;
        /** The finished game, until the player goes on. @type {GameRecord | null} */
        this.finished = null;
        /** Fetched only between matches. @type {import("../game/types.js").Results | null} */
        this.results = null;
        this.badLink = false;
        /** The last action, until it is known what became of it. @type {Sent | null} */
        this._sent = null;
        this._token = linkToken();
        this._listener = listener;
        this._latestRequest = 0;
        this._isArranging = false;
        this._refresh = throttled(() => this._take(this._get("api/me")), 0);
        this._stream = new EventStream({
            live: this._refresh,
            game: (game) => this._onGame(game),
            result: (game) => this._onGame(game),
            gone: (game) => game.match === this.me?.game?.match && this._refresh(),
            member: ({ name }) => name === this.me?.member?.name && this._refresh(),
            tournament: throttled(this._refresh, TOURNAMENT_INTERVAL_MS),
        }, { whileHidden: true });
    }

    start() {
        setInterval(() => this.badLink || this._refresh(), POLL_MS);
        this._refresh();
    }

    get sending() {
        return this._sent !== null;
    }

    /** Whether an action may or may not have arrived. */
    get isInDoubt() {
        return this._sent?.answer === "lost";
    }

    /**
     * Sends an action in the game that is due. It throws if the player should be told why not.
     * @param {string} action
     * @param {object} details
     */
    async act(action, details = {}) {
        const game = this.me?.game, isAtAnyMove = AT_ANY_MOVE.includes(action);
        if (!game || (this.sending && !isAtAnyMove)) return;
        /** @type {Sent} */
        const sent = { action, game, answer: "awaited" };
        this._sent = sent;
        this._listener.onChange();
        const ply = isAtAnyMove ? null : game.moves.length;
        const body = { action, game: game.id, ply, ...details };
        try {
            const me = await request("api/me", { token: this._token, body, timeoutMs: TIMEOUT_MS });
            sent.answer = "given";
            if (this._sent === sent) await this._take(Promise.resolve(me));
        } catch (error) {
            const status = statusOf(error);
            if (OUT_OF_REACH.includes(status)) sent.answer = "lost";
            else if (this._sent === sent) this._sent = null;
            this._latestRequest++; // only a later answer can say what became of it
            this._refresh();
            this._listener.onChange();
            if (![...OUT_OF_REACH, 401, 409].includes(status)) throw error;
        }
    }

    /** Sends what a member does outside a game, one thing at a time. It throws a refusal.
     * @param {object} body */
    async arrange(body) {
        if (this._isArranging) return;
        this._isArranging = true;
        try {
            const me = await request("api/me", { token: this._token, body, timeoutMs: TIMEOUT_MS });
            await this._take(Promise.resolve(me));
        } finally {
            this._isArranging = false;
            this._refresh();
        }
    }

    goOn() {
        if (this.me && this.finished) remember("seen", seenMark(this.me, this.finished.id));
        this.finished = null;
        this._listener.onChange();
    }

    /** @returns {Promise<import("../game/types.js").Results>} */
    fetchResults() {
        return this._get("api/me/results");
    }

    /** @param {string} path */
    _get(path) {
        return request(path, { token: this._token, timeoutMs: TIMEOUT_MS });
    }

    /** @param {GameRecord} game */
    _onGame(game) {
        if (game.black === this.me?.name || game.white === this.me?.name) this._refresh();
    }

    /** Makes an answer the state, unless a later one overtakes it. @param {Promise<Me>} answer */
    async _take(answer) {
        const number = ++this._latestRequest;
        try {
            const state = await this._complete(await answer);
            if (number !== this._latestRequest) {
                this._refresh();
                return;
            }
            Object.assign(this, state, { badLink: false });
            if (state.finished && hasSeen(state.me, state.finished.id)) this.finished = null;
            if (state.me.member) remember("member", this._token); // for the sign-up page
            this._stream.follow(state.me.tournament);
            this._settle(state.me);
        } catch (error) {
            this.badLink = [401, 403].includes(statusOf(error));
            if (!this.badLink) this._goOffline();
        }
        this._listener.onChange();
    }

    /** Adds what the screen for this state needs. @param {Me} me */
    async _complete(me) {
        if (!me.game?.standing) me.game = null; // its pairing has been taken back
        if (me.game) me.game.receivedAt = performance.now();
        const finished = await this._unseenResult(me);
        const isInMatch = me.game && (!finished || sameMatch(finished, me.game));
        const results = isInMatch || !me.tournament ? null : await this.fetchResults();
        return { me, finished, results };
    }

    /** The game may show that an action has arrived before its answer does. @param {Me} me */
    _settle(me) {
        const sent = this._sent, isToDo = sent && isStillToDo(sent, me);
        if (isToDo && sent.answer === "awaited") return;
        this._sent = null;
        if (isToDo && sent.answer === "lost") this._listener.onUndelivered();
    }

    _goOffline() {
        this._stream.follow(this.me?.tournament ?? null);
        this._stream.lost();
    }

    /** @param {Me} me @returns {Promise<GameRecord | null>} */
    async _unseenResult(me) {
        // With his last game, a member's page may have gone on to another tournament.
        const before = this.me;
        const left = before?.tournament !== me.tournament && before?.game?.started && before.game;
        // A restarted daemon knows no previous game.
        const id = left ? left.id : me.member ? newer(me.previous, this.finished?.id)
            : me.previous ?? this.finished?.id;
        if (id && isReady(me)) remember("seen", seenMark(me, id));
        if (!id || hasSeen(me, id)) return null;
        // It is asked for each time, since the organiser may correct it.
        const game = await this._get(`api/games/${id}`).catch((error) => {
            if (statusOf(error) === 404) return null; // the organiser has made it void
            throw error;
        });
        return game && isLive(game) ? null : game;
    }
}
