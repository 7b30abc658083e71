// Calls a player who is not looking: by sound, the tab's title and a screen reader. It also keeps
// the screen on.
import { el, fill } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { announce } from "../common/notices.js";
import { recall, remember } from "../common/settings.js";
import { onLanguage, t } from "../common/words.js";
import { LOW_MS, timeLeft } from "../game/clock.js";
import { moveText } from "../game/record.js";
import { turnKey } from "./draft.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../game/types.js").GameRecord} GameRecord */

/** Pitches in hertz. */
const TUNES = { turn: [660], call: [523, 659, 784], low: [988, 988], over: [659, 523] };
const NOTE_SECONDS = 0.13;

/** @type {AudioContext | null} */
let audio = null;

// A browser lets a page make sounds only after the user has touched it.
for (const type of ["click", "keyup"]) {
    addEventListener(type, () => {
        audio ??= new AudioContext();
        if (audio.state !== "running") audio.resume().catch(() => {});
    });
}

const isMuted = () => recall("sound") === "off";

/** @param {keyof typeof TUNES} tune */
function playTune(tune) {
    if (audio?.state !== "running" || isMuted()) return;
    for (const [i, frequency] of TUNES[tune].entries()) {
        const start = audio.currentTime + i * NOTE_SECONDS, end = start + 2 * NOTE_SECONDS;
        const note = new OscillatorNode(audio, { frequency, type: "triangle" });
        const volume = new GainNode(audio);
        volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, end);
        note.connect(volume).connect(audio.destination);
        note.start(start);
        note.stop(end);
    }
}

export function soundSwitch() {
    const node = el("button", { type: "button", class: "quiet square", "data-key": "sound" });
    const draw = () => {
        fill(node, icon(isMuted() ? "muted" : "sound"));
        node.setAttribute("aria-label", t("sound"));
        node.setAttribute("aria-pressed", String(!isMuted()));
    };
    node.addEventListener("click", () => {
        remember("sound", isMuted() ? "on" : "off");
        draw();
        playTune("turn");
    });
    onLanguage(draw);
    draw();
    return node;
}

const FLASH_MS = 1000;

export class Alerts {
    /** Why the player is needed, as a key; or "". */
    #reason = "";
    #lastEvent = "";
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
        this.#reason = isToMove ? "turn.you" : game?.actions.includes("ready") ? "ready.call" : "";
        this.#setTitle(true);
        const event = finished ? `over ${finished.id}`
            : game && this.#reason && turnKey(game) + game.actions.includes("accept-draw");
        if (event && event !== this.#lastEvent)
            playTune(finished ? "over" : isToMove ? "turn" : "call");
        this.#lastEvent = event || "";
        this.#speakMoves(finished ?? game);
        this.#warnWhenLow(isToMove ? game : null);
        const staysAwake = !badLink && me?.status === "active" && me.state !== "finished";
        if (staysAwake === this.#staysAwake) return;
        this.#staysAwake = staysAwake;
        this.#renewWakeLock();
    }

    /** @param {boolean} isLit */
    #setTitle(isLit) {
        const shows = this.#reason && (isLit || document.hasFocus());
        document.title = shows ? `● ${t(this.#reason)}` : "gomokud";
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
        const delay = game.receivedAt + left - LOW_MS - performance.now();
        if (delay <= 0) return;
        this.#lowTimer = window.setTimeout(() => {
            playTune("low");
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
