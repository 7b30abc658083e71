// Calls a player who is not looking: by sound, the tab's title and a screen reader. It also keeps
// the screen on.
import { t } from "../common/words.js";
import { announce } from "../common/notices.js";
import { LOW_MS, timeLeft } from "../game/clock.js";
import { moveText } from "../game/facts.js";
import { turnKey } from "./draft.js";
import { play } from "./sound.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../game/types.js").GameRecord} GameRecord */

const FLASH_MS = 1000;

export class Attention {
    /** Why the player is needed, as a key; or "". */
    #call = "";
    #occasion = "";
    /** @type {GameRecord | null} */
    #spoken = null;
    #lowTimer = 0;
    #staysAwake = false;
    /** @type {Promise<WakeLockSentinel | null> | null} */
    #wakeLock = null;

    constructor() {
        let isLit = false;
        setInterval(() => this.#setTitle(isLit = !isLit), FLASH_MS);
        document.addEventListener("visibilitychange", () => this.#renewWakeLock());
    }

    /** @param {Session} session */
    follow({ me, finished, badLink }) {
        const game = badLink ? null : me?.game ?? null;
        const isToMove = !!game && game.turn === me?.name;
        this.#call = isToMove ? "turn.you" : game?.actions.includes("ready") ? "ready.call" : "";
        this.#setTitle(true);
        const occasion = finished ? `over ${finished.id}`
            : game && this.#call && turnKey(game) + game.actions.includes("accept-draw");
        if (occasion && occasion !== this.#occasion)
            play(finished ? "over" : isToMove ? "turn" : "call");
        this.#occasion = occasion || "";
        this.#speakMoves(finished ?? game);
        this.#warnWhenLow(isToMove ? game : null);
        const staysAwake = !badLink && me?.status === "active" && me.state !== "finished";
        if (staysAwake === this.#staysAwake) return;
        this.#staysAwake = staysAwake;
        this.#renewWakeLock();
    }

    /** @param {boolean} isLit */
    #setTitle(isLit) {
        const shows = this.#call && (isLit || document.hasFocus());
        document.title = shows ? `● ${t(this.#call)}` : "gomokud";
    }

    /** @param {GameRecord | null} game */
    #speakMoves(game) {
        if (game && game.id === this.#spoken?.id) {
            for (let ply = this.#spoken.moves.length; ply < game.moves.length; ply++)
                announce(moveText(game, ply));
        }
        this.#spoken = game;
    }

    /** @param {import("../game/types.js").OwnGame | null} game */
    #warnWhenLow(game) {
        clearTimeout(this.#lowTimer);
        const player = game?.players.find(({ running }) => running);
        const left = player ? timeLeft(player) : null;
        if (!game || left === null) return;
        const delay = game.heard + left - LOW_MS - performance.now();
        if (delay <= 0) return;
        this.#lowTimer = window.setTimeout(() => {
            play("low");
            announce(t("turn.low"));
        }, delay);
    }

    /** A browser drops the lock whenever the page is hidden, and may refuse it at any time. */
    #renewWakeLock() {
        this.#wakeLock?.then((lock) => lock?.release());
        const isWanted = this.#staysAwake && !document.hidden && "wakeLock" in navigator;
        this.#wakeLock = isWanted ? navigator.wakeLock.request("screen").catch(() => null) : null;
    }
}
