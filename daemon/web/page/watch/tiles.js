// The grid of live boards. It stays light: only a board that is on the screen is drawn, at most
// once a frame. It stays still: a new game takes the place of one that has ended.
import { el, setText } from "../common/dom.js";
import { scoreText } from "../common/numbers.js";
import { t } from "../common/words.js";
import { boardFor, showGame } from "../game/position.js";
import { isLive, resultText, sameMatch, watchLink } from "../game/record.js";
import { Seat } from "../game/seat.js";

/** @typedef {import("../game/types.js").GameRecord} GameRecord */
/** @typedef {{tournament: string, match: number, game: number}} GameName */

const LINGER_MS = 5000;

/** @param {GameRecord} game */
function caption(game) {
    const number = t("game", { game: game.game });
    if (!isLive(game)) return `${number} · ${resultText(game)}`;
    if (!game.started) return `${number} · ${t("unstarted")}`;
    return `${number} · ${t("match.score")} ${game.standing.score.map(scoreText).join(" – ")}`;
}

class Tile {
    #seats = [new Seat(), new Seat()];
    #boardArea = el("div", { class: "tile-board" });
    #caption = el("p", { class: "soft small clipped" });
    /** @type {import("../../report/board.js").Board | null} */
    #board = null;
    #boardKind = "";
    /** In the match's order, which a finished game's record does not give. @type {string[]} */
    #names = [];
    element = el("a", { class: "tile" },
        this.#seats[0].element, this.#boardArea, this.#seats[1].element, this.#caption);
    isVisible = false;
    isStale = true;
    /** Runs once its game has ended; else 0. */
    removal = 0;

    /** @param {GameRecord} game */
    constructor(game) {
        this.game = game;
    }

    draw() {
        const { game } = this;
        if (isLive(game)) this.#names = game.standing.players;
        this.#seats.forEach((seat, i) => seat.show(game, this.#names[i]));
        setText(this.#caption, caption(game));
        // People play one game at a time, so their link follows the match.
        const isOfPeople = isLive(game) && game.players.some((player) => !player.engine);
        this.element.href = watchLink(game.tournament, game.match, isOfPeople ? 0 : game.game);
        this.isStale = !this.isVisible;
        if (this.isVisible) this.#drawBoard();
    }

    #drawBoard() {
        const kind = `${this.game.rule} ${this.game.size}`;
        if (!this.#board || kind !== this.#boardKind) {
            this.#board = boardFor(this.game);
            this.#boardKind = kind;
            this.#boardArea.replaceChildren(this.#board.element);
        }
        showGame(this.#board, this.game);
    }
}

export class Tiles {
    element = el("div", { class: "tiles" });
    /** @type {Tile[]} */
    #tiles = [];
    #frame = 0;
    #observer = new IntersectionObserver((entries) => {
        for (const { target, isIntersecting } of entries) {
            const tile = this.#tiles.find(({ element }) => element === target);
            if (tile) tile.isVisible = isIntersecting;
        }
        this.#drawSoon();
    }, { rootMargin: "200px" });

    /** @param {GameRecord[]} games */
    reset(games) {
        for (const tile of [...this.#tiles]) this.#remove(tile);
        for (const game of games) this.show(game);
    }

    /** @param {GameRecord} game Live, or just finished. */
    show(game) {
        const own = this.#find(game);
        if (!own && !isLive(game)) return;
        const free = this.#tiles.filter((each) => each.removal);
        const tile = own ?? free.find((each) => sameMatch(each.game, game)) ?? free[0] ??
            this.#add(game);
        const isNew = tile !== own;
        clearTimeout(tile.removal);
        Object.assign(tile, { game, isStale: true, removal: 0 });
        if (isNew) tile.draw(); // so that a screen reader finds it wherever it is
        if (!isLive(game)) this.leave(game);
        this.#drawSoon();
    }

    /** @param {GameName} name */
    leave(name) {
        const tile = this.#find(name);
        if (tile) tile.removal ||= window.setTimeout(() => this.#remove(tile), LINGER_MS);
    }

    /** @param {GameName} name */
    #find(name) {
        return this.#tiles.find(({ game }) => sameMatch(game, name) && game.game === name.game);
    }

    /** @param {GameRecord} game */
    #add(game) {
        const tile = new Tile(game);
        this.#tiles.push(tile);
        this.element.append(tile.element);
        this.#observer.observe(tile.element);
        return tile;
    }

    /** @param {Tile} tile */
    #remove(tile) {
        clearTimeout(tile.removal);
        this.#tiles = this.#tiles.filter((each) => each !== tile);
        this.#observer.unobserve(tile.element);
        tile.element.remove();
    }

    #drawSoon() {
        if (this.#frame) return;
        this.#frame = requestAnimationFrame(() => {
            this.#frame = 0;
            for (const tile of this.#tiles) if (tile.isStale && tile.isVisible) tile.draw();
        });
    }
}
