// What the daemon says about this player, kept up to date. An event only prompts a request, so the
// page never works a state out for itself, and has nothing to mend after a gap.
import { linkToken, request, statusOf, throttled, tournamentPath } from "../common/api.js";
import { EventStream } from "../common/events.js";
import { recall, remember } from "../common/settings.js";
import { sameMatch } from "../game/record.js";

/** @typedef {import("../game/types.js").GameRecord} GameRecord */
/** @typedef {import("../game/types.js").Me} Me */

const POLL_MS = 10000; // for a connection that dies without a word
const TOURNAMENT_INTERVAL_MS = 2000;

/** @param {Me} me @param {number} id A finished game's. */
const seenMark = (me, id) => JSON.stringify([me.tournament, me.name, id]);

/** @param {Me} me @param {number} id */
const hasSeen = (me, id) => recall("seen") === seenMark(me, id);

/** @param {Me} me */
const isReady = (me) => me.game?.players.some(({ name, ready }) => name === me.name && ready);

export class Session {
    /** @param {() => void} onChange */
    constructor(onChange) {
        /** @type {Me | null} */
        this.me = null;
        /** The finished game, until the player goes on. @type {GameRecord | null} */
        this.finished = null;
        /** Fetched only between matches. @type {import("../game/types.js").Report | null} */
        this.report = null;
        this.badLink = false;
        this.sending = false;
        this._token = linkToken();
        this._latestRequest = 0;
        this._missedRefresh = false;
        this._refresh = throttled(() => this._fetch(), 0);
        this._refreshSoon = throttled(this._refresh, TOURNAMENT_INTERVAL_MS);
        this._stream = new EventStream({
            live: this._refresh,
            game: (game) => this._onGame(game),
            result: (game) => this._onGame(game),
            gone: (game) => game.match === this.me?.game?.match && this._refresh(),
            tournament: this._refreshSoon,
        }, { whileHidden: true });
        this._onChange = onChange;
    }

    start() {
        setInterval(() => this.badLink || this._refresh(), POLL_MS);
        this._refresh();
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
        this._onChange();
        try {
            await this._request({ action, game: game.id, ply: game.moves.length, ...details });
        } catch (error) {
            this._missedRefresh = true;
            if (![401, 409].includes(statusOf(error))) throw error;
        } finally {
            this.sending = false;
            this._onChange();
            if (this._missedRefresh) this._refresh();
        }
    }

    goOn() {
        if (this.me && this.finished) remember("seen", seenMark(this.me, this.finished.id));
        this.finished = null;
        this._onChange();
    }

    /** @param {GameRecord} game */
    _onGame(game) {
        if (game.black === this.me?.name || game.white === this.me?.name) this._refresh();
    }

    async _fetch() {
        this._missedRefresh = this.sending;
        if (this.sending) return;
        try {
            await this._request();
        } catch (error) {
            this.badLink = [401, 403].includes(statusOf(error));
            if (!this.badLink) this._goOffline();
        }
        this._onChange();
    }

    _goOffline() {
        this._stream.follow(this.me?.tournament ?? null);
        this._stream.lost();
    }

    /** Drops an answer that a later request has overtaken. @param {object} [body] */
    async _request(body) {
        const number = ++this._latestRequest;
        /** @type {Me} */
        const me = await request("api/me", { token: this._token, body });
        if (!me.game?.standing) me.game = null; // its pairing has been taken back
        if (me.game) me.game.receivedAt = performance.now();
        const finished = await this._unseenResult(me);
        const isInMatch = me.game && (!finished || sameMatch(finished, me.game));
        const report = isInMatch ? null : await request(tournamentPath(me.tournament));
        if (number !== this._latestRequest) {
            this._refresh();
            return;
        }
        Object.assign(this, { me, report, badLink: false });
        this.finished = finished && hasSeen(me, finished.id) ? null : finished;
        this._stream.follow(me.tournament);
    }

    /** @param {Me} me @returns {Promise<GameRecord | null>} */
    async _unseenResult(me) {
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
