// The daemon's event stream, reopened whenever it may have died. Each opening brings a `live`
// event: refetch on it. A tab that has no place for a stream polls, by opening one for just that
// event.
import { showOnline } from "./header.js";
import { recall, remember } from "./storage.js";

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 4000;
const POLL_MS = 1500;
const OPENING_MS = 8000;
/** A connection that hangs looks just like one with no news. */
const SILENCE_MS = 20000;

// A browser allows six connections to a host, for all its tabs together, and an open event stream
// takes one. So there are places for only a few streams, and they go to the tabs that were used
// last. The tabs agree through localStorage, which alone they share over plain HTTP on iOS 14.
const PLACES = 3;
const thisTab = Math.random().toString(36).slice(2);

const otherHolders = () =>
    (recall("streams") ?? "").split(" ").filter((tab) => tab && tab !== thisTab);

const hasPlace = () => (recall("streams") ?? "").split(" ").includes(thisTab);

/** If all are taken, the tab that was used longest ago loses its own; it may be long dead. */
function takePlace() {
    remember("streams", [thisTab, ...otherHolders()].slice(0, PLACES).join(" "));
}

function takeFreePlace() {
    if (!hasPlace() && otherHolders().length < PLACES) takePlace();
}

function leavePlace() {
    if (hasPlace()) remember("streams", otherHolders().join(" "));
}

export class EventStream {
    /**
     * @param {Record<string, (data: any) => void>} handlers By the event's name.
     * @param {{whileHidden?: boolean}} options Whether it goes on in a tab that nobody sees.
     */
    constructor(handlers, { whileHidden = false } = {}) {
        this._handlers = handlers;
        this._whileHidden = whileHidden;
        this._path = "";
        /** @type {EventSource | null} */
        this._source = null;
        this._retryMs = FIRST_RETRY_MS;
        /** For whatever comes next: to open, or to give up. */
        this._timer = 0;
        addEventListener("offline", () => this.lost());
        addEventListener("online", () => this._open());
        addEventListener("pointerdown", takePlace);
        addEventListener("storage", () => this._source && !hasPlace() && this._openIn(POLL_MS));
        addEventListener("pagehide", () => this._sleep());
        addEventListener("pageshow", (event) => event.persisted && this._wake());
        document.addEventListener("freeze", () => this._sleep());
        document.addEventListener("resume", () => this._open());
        // A phone that has slept keeps a dead connection without knowing it.
        document.addEventListener("visibilitychange", () => {
            if (!document.hidden) this._wake();
            else if (!whileHidden) this._sleep();
        });
    }

    /** @param {string | null} tournament null follows them all. */
    follow(tournament = null) {
        const query = tournament === null ? "" : `?tournament=${encodeURIComponent(tournament)}`;
        if (this._path === `api/events${query}`) return;
        this._path = `api/events${query}`;
        this._wake();
    }

    /** Shows that the page is offline, and tries again soon. Call it when a request fails, too. */
    lost() {
        showOnline(false);
        // The jitter keeps many phones from coming back in the same instant.
        this._openIn(this._retryMs * (0.5 + Math.random()));
        this._retryMs = Math.min(2 * this._retryMs, LAST_RETRY_MS);
    }

    _wake() {
        takePlace();
        this._open();
    }

    _sleep() {
        this._close();
        leavePlace();
    }

    _close() {
        clearTimeout(this._timer);
        this._source?.close();
        this._source = null;
    }

    /** @param {number} ms @param {() => void} next */
    _after(ms, next) {
        clearTimeout(this._timer);
        this._timer = window.setTimeout(next, ms);
    }

    /** @param {number} ms */
    _openIn(ms) {
        this._close();
        this._after(ms, () => this._open());
    }

    _open() {
        if (!this._path || (document.hidden && !this._whileHidden)) {
            this._sleep();
            return;
        }
        this._close();
        takeFreePlace();
        this._after(OPENING_MS, () => this.lost());
        const source = this._source = new EventSource(this._path);
        source.addEventListener("error", () => this.lost());
        for (const name of Object.keys(this._handlers))
            source.addEventListener(name, (event) => this._receive(name, event.data));
    }

    /** @param {string} name @param {string} data */
    _receive(name, data) {
        this._retryMs = FIRST_RETRY_MS;
        showOnline(true);
        if (hasPlace()) this._after(SILENCE_MS, () => this._open());
        else this._openIn(POLL_MS);
        this._handlers[name](JSON.parse(data));
    }
}
