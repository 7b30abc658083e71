// Calls a player who is not looking: by sound, the tab's title and a screen reader. It also keeps
// the screen on.
import { el, fill } from "../../report/dom.js";
import { icon } from "../common/icons.js";
import { announce } from "../common/notices.js";
import { recall, remember } from "../common/storage.js";
import { onLanguage, t } from "../common/words.js";
import { LOW_MS, timeLeft } from "../game/clock.js";
import { moveText } from "../game/record.js";
import { turnKey } from "./draft.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../game/types.js").GameRecord} GameRecord */

/** Pitches in hertz. */
const TUNES = { turn: [660], call: [523, 659, 784], low: [988, 988], over: [659, 523] };
const NOTE_SECONDS = 0.13;

/** iOS has it under a prefix until 14.5. @type {typeof AudioContext} */
const Sound = window.AudioContext ?? Reflect.get(window, "webkitAudioContext");
/** @type {AudioContext | null} */
let audio = null;

// A browser lets a page make sounds only after the user has touched it.
for (const type of ["click", "keyup"]) {
    addEventListener(type, () => {
        audio = audio ?? new Sound();
        if (audio.state !== "running") audio.resume().catch(() => {});
    });
}

const isMuted = () => recall("sound") === "off";

/** @param {keyof typeof TUNES} tune */
function playTune(tune) {
    if (audio?.state !== "running" || isMuted()) return;
    for (const [i, frequency] of TUNES[tune].entries()) {
        const start = audio.currentTime + i * NOTE_SECONDS, end = start + 2 * NOTE_SECONDS;
        const note = audio.createOscillator(), volume = audio.createGain();
        note.type = "triangle";
        note.frequency.value = frequency;
        volume.gain.setValueAtTime(0.3, start);
        volume.gain.exponentialRampToValueAtTime(0.001, end);
        note.connect(volume);
        volume.connect(audio.destination);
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
    constructor() {
        /** Why the player is needed, as a key; or "". */
        this._reason = "";
        this._lastEvent = "";
        /** @type {GameRecord | null} */
        this._spoken = null;
        this._lowTimer = 0;
        this._staysAwake = false;
        /** @type {Promise<WakeLockSentinel | null> | null} */
        this._wakeLock = null;
        let isLit = false;
        setInterval(() => this._setTitle(isLit = !isLit), FLASH_MS);
        document.addEventListener("visibilitychange", () => this._renewWakeLock());
    }

    /** @param {Session} session */
    follow({ me, finished, badLink }) {
        const game = badLink ? null : me?.game ?? null;
        const isToMove = !!game && game.turn === me?.name;
        this._reason = isToMove ? "turn.you" : game?.actions.includes("ready") ? "ready.call" : "";
        this._setTitle(true);
        const event = finished ? `over ${finished.id}`
            : game && this._reason && turnKey(game) + game.actions.includes("accept-draw");
        if (event && event !== this._lastEvent)
            playTune(finished ? "over" : isToMove ? "turn" : "call");
        this._lastEvent = event || "";
        this._speakMoves(finished ?? game);
        this._warnWhenLow(isToMove ? game : null);
        const staysAwake = !badLink && me?.status === "active" && me.state !== "finished";
        if (staysAwake === this._staysAwake) return;
        this._staysAwake = staysAwake;
        this._renewWakeLock();
    }

    /** @param {boolean} isLit */
    _setTitle(isLit) {
        const shows = this._reason && (isLit || document.hasFocus());
        document.title = shows ? `● ${t(this._reason)}` : "gomokud";
    }

    /** @param {GameRecord | null} game */
    _speakMoves(game) {
        if (game && game.id === this._spoken?.id) {
            for (let ply = this._spoken.moves.length; ply < game.moves.length; ply++)
                announce(moveText(game, ply));
        }
        this._spoken = game;
    }

    /** @param {import("../game/types.js").OwnGame | null} game */
    _warnWhenLow(game) {
        clearTimeout(this._lowTimer);
        const player = game?.players.find(({ running }) => running);
        const left = player ? timeLeft(player) : null;
        if (!game || left === null) return;
        const delay = game.receivedAt + left - LOW_MS - performance.now();
        if (delay <= 0) return;
        this._lowTimer = window.setTimeout(() => {
            playTune("low");
            announce(t("turn.low"));
        }, delay);
    }

    /** A browser drops the lock whenever the page is hidden, and may refuse it at any time. */
    _renewWakeLock() {
        this._wakeLock?.then((lock) => lock?.release());
        const isWanted = this._staysAwake && !document.hidden && "wakeLock" in navigator;
        this._wakeLock = isWanted ? navigator.wakeLock.request("screen").catch(() => null) : null;
    }
}
