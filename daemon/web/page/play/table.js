// The screen for one game, while it is played and once it is over. Its parts keep their places and
// sizes throughout, so that nothing moves under a finger.
import { pointName } from "../../report/board.js";
import { el, setText, update } from "../../report/dom.js";
import { announce, clearToasts } from "../common/notices.js";
import { t } from "../common/words.js";
import { boardFor, showGame } from "../game/position.js";
import { opponentOf } from "../game/record.js";
import { Seat } from "../game/seat.js";
import { offerButtons, send, toolButtons } from "./actions.js";
import { turnButtons } from "./controls.js";
import { Draft, turnKey } from "./draft.js";
import { advise, resultAdvice } from "./guide.js";
import { listenToBoard, Overlay } from "./input.js";
import { continueButton, Deadline } from "./ready.js";
import { matchResultText, scoreLines, standingAfter } from "./score.js";
import { drawsDeclined } from "./session.js";

/** @typedef {import("../game/types.js").GameRecord} GameRecord */
/** @typedef {import("../game/types.js").OwnGame} OwnGame */

const SETTLE_MS = 700;

export class Table {
    /** @param {import("./session.js").Session} session @param {GameRecord} game */
    constructor(session, game) {
        /** Null once the game is over. @type {Draft | null} */
        this._draft = null;
        this._stake = 0;
        /** Whether his offer of a draw has been declined since he last moved. */
        this._isDeclined = false;
        this._seats = [new Seat(), new Seat()];
        this._score = el("div", { class: "score" });
        this._title = el("h1");
        this._text = el("p");
        this._offer = el("div");
        this._deadline = new Deadline();
        this._controls = el("div", { class: "controls" });
        this._tools = el("div", { class: "tools" });
        this._help = el("p", { id: "board-help", hidden: true });
        this._commands = this._makeCommands();
        this._thinking = () => ({ think_ms: this._draft?.thinkMs });
        this.game = game;
        this._session = session;
        this._name = session.me?.name ?? "";
        this._board = boardFor(game);
        this._board.element.setAttribute("aria-describedby", this._help.id);
        this._overlay = new Overlay(this._board);
        listenToBoard(this._board, this._commands);
        this.guide = el("div", { class: "guide" },
            el("div", { role: "status" }, this._title, this._text),
            this._offer, this._deadline.element);
        this.element = el("div", { class: "table" },
            el("div", { class: "seats" },
                this._seats[0].element, this._score, this._seats[1].element),
            el("div", { class: "board-area" }, this._board.element, this._help),
            this.guide, this._controls, this._tools);
    }

    /** @returns {import("./input.js").BoardCommands & import("./controls.js").Commands} */
    _makeCommands() {
        return {
            game: () => this.game,
            draft: () => this._draft?.needed && !this._session.sending ? this._draft : null,
            edit: (change) => {
                if (!this._draft || this._session.sending) return;
                clearToasts();
                change(this._draft);
                this._drawTurn(this._draft);
                const points = this._draft.points.map(pointName).join(", ");
                if (this._draft.task === "name") announce(String(this._draft.number));
                else if (points) announce(t("cursor.drafted", { point: points }));
            },
            confirm: () => {
                const draft = this._draft;
                if (draft?.task === "name") this._send("name", { number: draft.number });
                else if (draft?.isComplete)
                    this._send(draft.task, { points: draft.points.map(pointName) });
            },
            choose: (colour) => this._send("choose", { colour }),
        };
    }

    /** @param {string} action @param {object} details */
    _send(action, details) {
        this._isDeclined = false;
        send(this._session, action, { ...details, ...this._thinking() });
    }

    /** @param {FocusOptions} options */
    focus(options) {
        this._board.element.focus(options);
    }

    /** @param {OwnGame} game */
    showLive(game) {
        const before = this._draft?.game ?? game;
        if (drawsDeclined(game, this._name) > drawsDeclined(before, this._name))
            this._isDeclined = true;
        if (!this._draft || turnKey(before) !== turnKey(game)) {
            this._draft = new Draft(game);
            clearToasts();
        }
        this._draft.game = game;
        this._stake = game.standing.stake;
        this._drawFrame(game, game.standing, game.actions);
        this._deadline.show(null);
        this._drawTurn(this._draft);
    }

    /** @param {GameRecord} game */
    showFinished(game) {
        const { title, text } = resultAdvice(game, this._name);
        // A tap that was meant for a move must not press the button that takes its place.
        if (this._draft) {
            this._controls.classList.add("settling");
            setTimeout(() => this._controls.classList.remove("settling"), SETTLE_MS);
            clearToasts();
        }
        this._draft = null;
        this._drawFrame(game, standingAfter(this._session, game, this._stake), []);
        const matchResult = matchResultText(this._session, game);
        this._say({ title, text: `${text} ${matchResult}`.trim() }, "over");
        this._deadline.show(this._session.me?.game ?? null);
        showGame(this._board, game);
        this._overlay.show(null);
        update(this._offer);
        update(this._controls, continueButton(this._session, game));
    }

    /** @param {GameRecord} game @param {import("./score.js").MatchScore | null} standing
     * @param {string[]} allowed */
    _drawFrame(game, standing, allowed) {
        this.game = game;
        this._seats[0].show(game, this._name);
        this._seats[1].show(game, opponentOf(game, this._name));
        update(this._score, ...scoreLines(game, standing, this._name));
        update(this._tools, ...toolButtons(this._session, game, allowed, this._thinking));
        setText(this._help, t("board.how"));
    }

    /** @param {import("./guide.js").Advice} advice @param {string} task For the stylesheet. */
    _say({ title, text }, task) {
        setText(this._title, title);
        setText(this._text, this._session.isInDoubt ? t("in-doubt") : text);
        this.element.dataset.task = task;
        this.element.setAttribute("aria-busy", String(this._session.sending));
    }

    /** What has become of his own offer of a draw, as a key; or "". @param {OwnGame} game */
    _offerState(game) {
        if (game.players.some(({ name, offers_draw }) => name === this._name && offers_draw))
            return "draw.offered";
        return this._isDeclined ? "draw.declined" : "";
    }

    /** @param {Draft} draft */
    _drawTurn(draft) {
        const { game } = draft;
        const advice = advise(draft, this._name);
        const isOffered = game.actions.includes("accept-draw");
        const name = opponentOf(game, this._name), news = this._offerState(game);
        if (isOffered) advice.text = t("draw.received", { name });
        else if (news) advice.text = `${t(news, { name })} ${game.step ? advice.text : ""}`.trim();
        this._say(advice, draft.task);
        update(this._offer, isOffered && offerButtons(this._session));
        update(this._controls, ...turnButtons(draft, this._commands));
        const { symmetricPair } = draft, { sending, isInDoubt } = this._session;
        const kind = sending && !isInDoubt ? "sent" : "drafted";
        const markers = draft.points.map((point, i) => ({
            point, ghost: draft.colour(i),
            kind: symmetricPair.includes(pointName(point)) ? "symmetric" : kind,
        }));
        showGame(this._board, game, { markers });
        this._overlay.show(this._commands.draft());
    }
}
