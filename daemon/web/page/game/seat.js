// A player beside the board: side, name and clocks.
import { usesMarks } from "../../report/board.js";
import { el, update } from "../../report/dom.js";
import { t } from "../common/words.js";
import { Clock, hasTwoClocks, timeLeft } from "./clock.js";
import { colourOf, isLive, sideName } from "./record.js";

/** @typedef {import("./types.js").GameRecord} GameRecord */

/** @param {GameRecord} game @param {import("./types.js").Colour | null} colour null if undecided */
export function sideBadge(game, colour) {
    const kind = colour ? `${usesMarks(game) ? "mark" : "stone"} ${colour}` : "undecided";
    const label = colour ? sideName(game, colour) : t("side.undecided");
    return el("span", { class: `side ${kind}`, role: "img", "aria-label": label });
}

const LONG_NAME = 13;

export class Seat {
    constructor() {
        this._who = el("span", { class: "seat-who" });
        this._clock = new Clock();
        this._gameClock = new Clock();
        this.element = el("div", { class: "seat" }, this._who,
            el("span", { class: "seat-time" }, this._clock.element, this._gameClock.element));
        this._gameClock.element.classList.add("minor");
    }

    /** @param {GameRecord} game @param {string} name */
    show(game, name) {
        const live = isLive(game) ? game : null;
        const player = live?.players.find((each) => each.name === name);
        const colour = live && !live.colours_chosen ? null : colourOf(game, name);
        update(this._who, sideBadge(game, colour),
            el("b", { class: name.length > LONG_NAME && "long" }, name),
            player?.engine && el("span", { class: "badge" }, t("engine")));
        const since = live && player?.running ? live.receivedAt : null;
        this._clock.set(player ? timeLeft(player) : null, since);
        this._gameClock.set(player && hasTwoClocks(player) ? player.game_ms : null, since);
        this.element.classList.toggle("to-move", live?.turn === name);
        this.element.classList.toggle("person", player?.engine === false);
    }
}
