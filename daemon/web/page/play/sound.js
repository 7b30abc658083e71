// Short tones, and the switch that mutes them.
import { el, fill } from "../common/dom.js";
import { onLanguage, t } from "../common/words.js";
import { icon } from "../common/icons.js";
import { recall, remember } from "../common/settings.js";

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
export function play(tune) {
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
        play("turn");
    });
    onLanguage(draw);
    draw();
    return node;
}
