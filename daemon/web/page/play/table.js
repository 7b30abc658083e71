// The screen for one game, while it is played and once it is over. Its parts keep their places and
// sizes throughout, so that nothing moves under a finger.
import { pointName } from "../../report/board.js";
import { el, setText, update } from "../common/dom.js";
import { announce } from "../common/notices.js";
import { t } from "../common/words.js";
import { boardFor, showGame } from "../game/position.js";
import { opponentOf } from "../game/record.js";
import { Seat } from "../game/seat.js";
import { offerButtons, send, toolButtons } from "./actions.js";
import { turnButtons } from "./controls.js";
import { Draft, turnKey } from "./draft.js";
import { advise, resultAdvice } from "./guide.js";
import { listenToBoard } from "./input.js";
import { Overlay } from "./overlay.js";
import { continueButton, Deadline } from "./ready.js";
import { matchResultText, scoreLines, standingAfter } from "./score.js";

/** @typedef {import("../game/types.js").GameRecord} GameRecord */
/** @typedef {import("../game/types.js").OwnGame} OwnGame */

const SETTLE_MS = 700;

export class Table {
    #session;
    #name;
    #board;
    #overlay;
    /** Null once the game is over. @type {Draft | null} */
    #draft = null;
    #stake = 0;
    #seats = [new Seat(), new Seat()];
    #score = el("div", { class: "score" });
    #title = el("h1");
    #text = el("p");
    #offer = el("div");
    #deadline = new Deadline();
    #controls = el("div", { class: "controls" });
    #tools = el("div", { class: "tools" });
    #help = el("p", { id: "board-help", hidden: true });

    /** @param {import("./session.js").Session} session @param {GameRecord} game */
    constructor(session, game) {
        this.game = game;
        this.#session = session;
        this.#name = session.me?.name ?? "";
        this.#board = boardFor(game);
        this.#board.element.setAttribute("aria-describedby", this.#help.id);
        this.#overlay = new Overlay(this.#board);
        listenToBoard(this.#board, this.#commands);
        this.element = el("div", { class: "table" },
            el("div", { class: "seats" },
                this.#seats[0].element, this.#score, this.#seats[1].element),
            el("div", { class: "board-area" }, this.#board.element, this.#help),
            el("div", { class: "guide" },
                el("div", { role: "status" }, this.#title, this.#text),
                this.#offer, this.#deadline.element),
            this.#controls, this.#tools);
    }

    #commands = {
        game: () => this.game,
        draft: () => this.#draft?.needed && !this.#session.sending ? this.#draft : null,
        /** @param {(draft: Draft) => void} change */
        edit: (change) => {
            if (!this.#draft || this.#session.sending) return;
            change(this.#draft);
            this.#drawTurn(this.#draft);
            const points = this.#draft.points.map(pointName).join(", ");
            if (this.#draft.task === "name") announce(String(this.#draft.number));
            else if (points) announce(t("cursor.drafted", { point: points }));
        },
        confirm: () => {
            const draft = this.#draft;
            if (draft?.task === "name") this.#send("name", { number: draft.number });
            else if (draft?.isComplete)
                this.#send(draft.task, { points: draft.points.map(pointName) });
        },
        /** @param {import("../game/types.js").Colour} colour */
        choose: (colour) => this.#send("choose", { colour }),
    };

    #thinking = () => ({ think_ms: this.#draft?.thinkMs });

    /** @param {string} action @param {object} details */
    #send(action, details) {
        send(this.#session, action, { ...details, ...this.#thinking() });
    }

    /** @param {FocusOptions} options */
    focus(options) {
        this.#board.element.focus(options);
    }

    /** @param {OwnGame} game */
    showLive(game) {
        if (!this.#draft || turnKey(this.#draft.game) !== turnKey(game))
            this.#draft = new Draft(game);
        this.#draft.game = game;
        this.#stake = game.standing.stake;
        this.#drawFrame(game, game.standing, game.actions);
        this.#deadline.show(null);
        this.#drawTurn(this.#draft);
    }

    /** @param {GameRecord} game */
    showFinished(game) {
        const { title, text } = resultAdvice(game, this.#name);
        // A tap that was meant for a move must not press the button that takes its place.
        if (this.#draft)
            this.#controls.animate({ opacity: [0, 1], pointerEvents: ["none", "none"] }, SETTLE_MS);
        this.#draft = null;
        this.#drawFrame(game, standingAfter(this.#session, game, this.#stake), []);
        const matchResult = matchResultText(this.#session, game);
        this.#say({ title, text: `${text} ${matchResult}`.trim() }, "over");
        this.#deadline.show(this.#session.me?.game ?? null);
        showGame(this.#board, game);
        this.#overlay.show(null);
        update(this.#offer);
        update(this.#controls, continueButton(this.#session, game));
    }

    /** @param {GameRecord} game @param {import("./score.js").MatchScore | null} standing
     * @param {string[]} allowed */
    #drawFrame(game, standing, allowed) {
        this.game = game;
        this.#seats[0].show(game, this.#name);
        this.#seats[1].show(game, opponentOf(game, this.#name));
        update(this.#score, ...scoreLines(game, standing, this.#name));
        update(this.#tools, ...toolButtons(this.#session, game, allowed, this.#thinking));
        setText(this.#help, t("board.how"));
    }

    /** @param {import("./guide.js").Advice} advice @param {string} task For the stylesheet. */
    #say({ title, text }, task) {
        setText(this.#title, title);
        setText(this.#text, text);
        this.element.dataset.task = task;
        this.element.setAttribute("aria-busy", String(this.#session.sending));
    }

    /** @param {Draft} draft */
    #drawTurn(draft) {
        const { game } = draft;
        const advice = advise(draft, this.#name);
        const isOffered = game.actions.includes("accept-draw");
        if (isOffered) advice.text = t("draw.received", { name: opponentOf(game, this.#name) });
        this.#say(advice, draft.task);
        update(this.#offer, isOffered && offerButtons(this.#session));
        update(this.#controls, ...turnButtons(draft, this.#commands));
        const kind = this.#session.sending ? "sent" : "drafted";
        showGame(this.#board, game,
            { markers: draft.points.map((point, i) => ({ point, ghost: draft.colour(i), kind })) });
        this.#overlay.show(this.#commands.draft());
    }
}
