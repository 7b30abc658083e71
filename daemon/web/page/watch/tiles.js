// The grid of live boards. It stays light: only a board that is on the screen is drawn, at most
// once a frame. It stays still: a new game takes the place of one that has ended.
import { el, fill, update } from "../../report/dom.js";
import { ScoreGraph } from "../../report/score-graph.js";
import { scoreText } from "../common/numbers.js";
import { t } from "../common/words.js";
import { boardFor, showGame } from "../game/position.js";
import { isLive, resultText, sameMatch, watchLink } from "../game/record.js";
import { Seat } from "../game/seat.js";
import { scoresOf } from "./replay.js";

/** @typedef {import("../game/types.js").GameRecord} GameRecord */
/** @typedef {{tournament: string, match: number, game: number}} GameName */

const LINGER_MS = 5000;

/** @param {GameRecord} game */
function caption(game) {
    const number = t("game", { game: game.game });
    if (!isLive(game)) return [el("span", {}, `${number} · ${resultText(game)}`)];
    const hasPeople = game.players.some((player) => !player.engine);
    const phase = game.paused ? "state.paused" : !game.started && "unstarted";
    const words = [hasPeople && t("board", { board: game.board }), number, phase && t(phase)];
    return [el("span", {}, words.filter(Boolean).join(" · ")),
        el("b", { title: t("match.score") }, game.standing.score.map(scoreText).join(" – "))];
}

class Tile {
    /** @param {GameRecord} game */
    constructor(game) {
        this._seats = [new Seat(), new Seat()];
        this._boardArea = el("div", { class: "tile-board" });
        this._graph = new ScoreGraph();
        this._caption = el("p", { class: "caption soft small" });
        /** @type {import("../../report/board.js").Board | null} */
        this._board = null;
        this._boardKind = "";
        /** In the match's order, which a finished game's record does not give. @type {string[]} */
        this._names = [];
        this.element = el("a", { class: "tile" },
            this._seats[0].element, el("div", {}, this._boardArea, this._graph.element),
            this._seats[1].element, this._caption);
        this.isVisible = false;
        this.isStale = true;
        /** Runs once its game has ended; else 0. */
        this.removal = 0;
        this.game = game;
    }

    draw() {
        const { game } = this;
        if (isLive(game)) this._names = game.standing.players;
        this._seats.forEach((seat, i) => seat.show(game, this._names[i]));
        update(this._caption, ...caption(game));
        // People play one game at a time, so their link follows the match.
        const isOfPeople = isLive(game) && game.players.some((player) => !player.engine);
        this.element.href = watchLink(game.tournament, game.match, isOfPeople ? 0 : game.game);
        this.isStale = !this.isVisible;
        if (this.isVisible) this._drawBoard();
    }

    _drawBoard() {
        const kind = `${this.game.rule} ${this.game.size}`;
        if (!this._board || kind !== this._boardKind) {
            this._board = boardFor(this.game);
            this._boardKind = kind;
            fill(this._boardArea, this._board.element);
        }
        showGame(this._board, this.game);
        this._graph.show(scoresOf(this.game));
        // Once it has had a graph it keeps the room, so that the grid does not jump between games.
        if (!this._graph.element.hidden) this.element.classList.add("has-graph");
    }
}

export class Tiles {
    constructor() {
        this._grid = el("div", { class: "tiles" });
        /** It shows itself while it has boards. */
        this.element = el("section", { class: "stack live", hidden: true },
            el("h2", {}, t("live")), this._grid);
        /** @type {Tile[]} */
        this._tiles = [];
        this._frame = 0;
        this._observer = new IntersectionObserver((entries) => {
            for (const { target, isIntersecting } of entries) {
                const tile = this._tiles.find(({ element }) => element === target);
                if (tile) tile.isVisible = isIntersecting;
            }
            this._drawSoon();
        }, { rootMargin: "200px" });
    }

    /** @param {GameRecord[]} games */
    reset(games) {
        const kept = new Set(games.map((game) => this._find(game)));
        for (const tile of this._tiles) if (!kept.has(tile) && !tile.removal) this._remove(tile);
        for (const game of games) this.show(game);
    }

    /** @param {GameRecord} game Live, or just finished. */
    show(game) {
        const own = this._find(game);
        if (!own && !isLive(game)) return;
        const free = this._tiles.filter((each) => each.removal);
        const tile = own ?? free.find((each) => sameMatch(each.game, game)) ?? free[0] ??
            this._add(game);
        const isNew = tile !== own;
        clearTimeout(tile.removal);
        Object.assign(tile, { game, isStale: true, removal: 0 });
        if (isNew) tile.draw(); // so that a screen reader finds it wherever it is
        if (!isLive(game)) this.leave(game);
        this._drawSoon();
    }

    /** @param {GameName} name */
    leave(name) {
        const tile = this._find(name);
        if (tile && !tile.removal)
            tile.removal = window.setTimeout(() => this._remove(tile), LINGER_MS);
    }

    /** @param {GameName} name */
    _find(name) {
        return this._tiles.find(({ game }) => sameMatch(game, name) && game.game === name.game);
    }

    /** @param {GameRecord} game */
    _add(game) {
        const tile = new Tile(game);
        this._tiles.push(tile);
        this._grid.append(tile.element);
        this.element.hidden = false;
        this._observer.observe(tile.element);
        return tile;
    }

    /** @param {Tile} tile */
    _remove(tile) {
        clearTimeout(tile.removal);
        this._tiles = this._tiles.filter((each) => each !== tile);
        this._observer.unobserve(tile.element);
        tile.element.remove();
        this.element.hidden = this._tiles.length === 0;
    }

    _drawSoon() {
        if (this._frame) return;
        this._frame = requestAnimationFrame(() => {
            this._frame = 0;
            for (const tile of this._tiles) if (tile.isStale && tile.isVisible) tile.draw();
        });
    }
}
