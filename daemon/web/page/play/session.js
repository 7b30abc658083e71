// What the daemon says about this player, kept up to date. An event only prompts a request, so the
// page never works a state out for itself, and has nothing to mend after a gap.
import { linkToken, request, statusOf, throttled, tournamentPath } from "../common/api.js";
import { EventStream } from "../common/events.js";
import { recall, remember } from "../common/settings.js";
import { sameMatch } from "../game/record.js";

/** @typedef {import("../game/types.js").GameRecord} GameRecord */
/** @typedef {import("../game/types.js").Me} Me */

const POLL_MS = 10_000; // for a connection that dies without a word
const TOURNAMENT_INTERVAL_MS = 2000;

/** @param {Me} me @param {number} id A finished game's. */
const seenMark = (me, id) => JSON.stringify([me.tournament, me.name, id]);

/** @param {Me} me @param {number} id */
const hasSeen = (me, id) => recall("seen") === seenMark(me, id);

/** @param {Me} me */
const isReady = (me) => me.game?.players.some(({ name, ready }) => name === me.name && ready);

export class Session {
    /** @type {Me | null} */
    me = null;
    /** The finished game, until the player goes on. @type {GameRecord | null} */
    finished = null;
    /** Fetched only between matches. @type {import("../game/types.js").Report | null} */
    report = null;
    badLink = false;
    sending = false;

    #token = linkToken();
    #onChange;
    #latestRequest = 0;
    #missedRefresh = false;
    #refresh = throttled(() => this.#fetch(), 0);
    #refreshSoon = throttled(this.#refresh, TOURNAMENT_INTERVAL_MS);
    #stream = new EventStream({
        live: this.#refresh,
        game: (game) => this.#onGame(game),
        result: (game) => this.#onGame(game),
        gone: (game) => game.match === this.me?.game?.match && this.#refresh(),
        tournament: this.#refreshSoon,
    });

    /** @param {() => void} onChange */
    constructor(onChange) {
        this.#onChange = onChange;
        setInterval(() => this.badLink || this.#refresh(), POLL_MS);
        this.#refresh();
    }

    /**
     * Sends an action in the game that is due. It throws if the player should be told why not.
     * @param {string} action
     * @param {object} details
     */
    async act(action, details = {}) {
        const game = this.me?.game;
        if (!game || this.sending) return;
        this.sending = true;
        this.#onChange();
        try {
            await this.#request({ action, game: game.id, ply: game.moves.length, ...details });
        } catch (error) {
            this.#missedRefresh = true;
            if (![401, 409].includes(statusOf(error))) throw error;
        } finally {
            this.sending = false;
            this.#onChange();
            if (this.#missedRefresh) this.#refresh();
        }
    }

    goOn() {
        if (this.me && this.finished) remember("seen", seenMark(this.me, this.finished.id));
        this.finished = null;
        this.#onChange();
    }

    /** @param {GameRecord} game */
    #onGame(game) {
        if (game.black === this.me?.name || game.white === this.me?.name) this.#refresh();
    }

    async #fetch() {
        this.#missedRefresh = this.sending;
        if (this.sending) return;
        try {
            await this.#request();
        } catch (error) {
            this.badLink = [401, 403].includes(statusOf(error));
            if (!this.badLink) this.#goOffline();
        }
        this.#onChange();
    }

    #goOffline() {
        this.#stream.follow(this.me?.tournament ?? null);
        this.#stream.lost();
    }

    /** Drops an answer that a later request has overtaken. @param {object} [body] */
    async #request(body) {
        const number = ++this.#latestRequest;
        /** @type {Me} */
        const me = await request("api/me", { token: this.#token, body });
        if (!me.game?.standing) me.game = null; // its pairing has been taken back
        if (me.game) me.game.receivedAt = performance.now();
        const finished = await this.#unseenResult(me);
        const isInMatch = me.game && (!finished || sameMatch(finished, me.game));
        const report = isInMatch ? null : await request(tournamentPath(me.tournament));
        if (number !== this.#latestRequest) {
            this.#refresh();
            return;
        }
        Object.assign(this, { me, report, badLink: false });
        this.finished = finished && hasSeen(me, finished.id) ? null : finished;
        this.#stream.follow(me.tournament);
    }

    /** @param {Me} me @returns {Promise<GameRecord | null>} */
    async #unseenResult(me) {
        const id = me.previous ?? this.finished?.id; // a restarted daemon knows no previous game
        if (id && isReady(me)) remember("seen", seenMark(me, id));
        if (!id || hasSeen(me, id)) return null;
        // It is asked for each time, since the organiser may correct it.
        return request(`api/games/${id}`).catch((error) => {
            if (statusOf(error) === 404) return null; // the organiser has made it void
            throw error;
        });
    }
}
