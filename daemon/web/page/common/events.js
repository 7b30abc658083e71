// The daemon's event stream, reopened whenever it may have died. A page opens only one, since a
// browser allows few connections to a host. Each opening brings a `live` event: refetch on it.
import { showOnline } from "./header.js";

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 4000;

export class EventStream {
    #handlers;
    #path = "";
    /** @type {EventSource | null} */
    #source = null;
    #retryMs = FIRST_RETRY_MS;
    #timer = 0;

    /** @param {Record<string, (data: any) => void>} handlers By the event's name. */
    constructor(handlers) {
        this.#handlers = handlers;
        addEventListener("offline", () => this.lost());
        addEventListener("online", () => this.#open());
        // A phone that has slept keeps a dead connection without knowing it.
        document.addEventListener("visibilitychange", () => document.hidden || this.#open());
    }

    /** @param {string | null} tournament null follows them all. */
    follow(tournament = null) {
        const query = tournament === null ? "" : `?tournament=${encodeURIComponent(tournament)}`;
        if (this.#path === `api/events${query}`) return;
        this.#path = `api/events${query}`;
        this.#open();
    }

    /** Shows that the page is offline, and tries again soon. Call it when a request fails, too. */
    lost() {
        this.#close();
        showOnline(false);
        // The jitter keeps many phones from coming back in the same instant.
        this.#timer = window.setTimeout(() => this.#open(), this.#retryMs * (0.5 + Math.random()));
        this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    }

    #close() {
        clearTimeout(this.#timer);
        this.#source?.close();
    }

    #open() {
        if (!this.#path) return;
        this.#close();
        this.#source = new EventSource(this.#path);
        this.#source.addEventListener("error", () => this.lost());
        this.#source.addEventListener("open", () => {
            this.#retryMs = FIRST_RETRY_MS;
            showOnline(true);
        });
        for (const [name, handle] of Object.entries(this.#handlers))
            this.#source.addEventListener(name, (event) => handle(JSON.parse(event.data)));
    }
}
