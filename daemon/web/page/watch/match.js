// One match: its score, a game on a large board, and the way to the others. Without a game's number
// it follows the match from game to game.
import { el, last, setText, update } from "../../report/dom.js";
import { request, requestReport, tournamentPath } from "../common/api.js";
import { scoreText } from "../common/numbers.js";
import { t } from "../common/words.js";
import { endingText, isLive, placeText, progressText, reasonText, resultText, sideName, watchLink,
    winnerOf } from "../game/record.js";
import { Seat } from "../game/seat.js";
import { Replay } from "./replay.js";
import { setTitle } from "./view.js";

/** @typedef {import("../game/types.js").Match} Match */
/** @typedef {import("../game/types.js").GameRecord} GameRecord */

/** A longer match gets a menu in place of a link to each game. */
const MOST_LINKS = 24;
/** The daemon gives no more at once. */
const MOST_FETCHED = 1000;

/** @param {Match} match @param {string} state The tournament's. */
function stateText(match, state) {
    const { winner, ending, best_of } = match;
    if (match.players.length === 1) return t("bye");
    if (!match.finished) {
        return [best_of && t("match.best-of", { count: best_of }), t(`state.${state}`)]
            .filter(Boolean).join(" · ");
    }
    if (winner !== null) return `${endingText(match)} ${t("match.won", { name: winner })}`.trim();
    return ending && ending !== "closed" ? endingText(match) : t("match.drawn");
}

/** The games played before a forfeit are not the match's result. @param {Match} match */
function scoreNode({ players, score, finished, ending }) {
    if (players.length === 1 || (finished && !score.some(Boolean))) return el("b", {}, "–");
    const text = score.map(scoreText).join(" – ");
    return ending === null || ending === "closed" ? el("b", {}, text)
        : el("b", { class: "soft" }, t("games-played", { score: text }));
}

/** @param {Match} match @param {string} state */
function scoreboard(match, state) {
    const { players, winner, finished } = match;
    const [first, second] = players.map((name) => el("span",
        { class: name === winner ? "winner" : winner !== null && "soft" }, name));
    return [
        el("h2", {}, first, " ", scoreNode(match), " ", second),
        el("p", { class: finished ? "verdict" : "soft" }, stateText(match, state)),
    ];
}

/** @param {GameRecord} game */
function statusLines(game) {
    const choice = last(game.decisions.filter(({ colour }) => colour));
    const chosen = choice?.colour && el("p", { class: "soft small" },
        t("chose", { name: choice.player, side: sideName(game, choice.colour) }));
    if (!isLive(game)) {
        return [el("h3", {}, `${t("game", { game: game.game })} · ${resultText(game)}`),
            el("p", {}, reasonText(game)), chosen];
    }
    const phase = game.paused ? "paused" : !game.started ? "unready" : game.step && "opening";
    return [el("h3", {}, progressText(game)), phase && el("p", {}, t(phase)), chosen,
        !!game.step && game.named > 0 &&
            el("p", { class: "soft small" }, t("named", { count: game.named }))];
}

/** @param {GameRecord} game */
const outcome = (game) => isLive(game) ? t(game.paused ? "state.paused" : "live")
    : winnerOf(game) ?? resultText(game);

/** @param {GameRecord[]} games @param {GameRecord} shown */
function gameChooser(games, shown) {
    /** @param {number} game */
    const link = (game) => watchLink(shown.tournament, shown.match, game);
    if (games.length > MOST_LINKS) {
        const options = games.map((game) => el("option",
            { value: link(game.game), selected: game === shown },
            `${game.game}. ${outcome(game)}`));
        return [el("select", {
            "aria-label": t("games"), "data-key": "games",
            onchange: (event) => location.assign(event.target.value),
        }, ...options)];
    }
    return games.map((game) => el("a",
        { href: link(game.game), "aria-current": game === shown && "true", "data-key": game.game },
        el("b", {}, game.game), " ", el("span", {}, outcome(game))));
}

export class MatchView {
    /** @param {string} tournament @param {number} match */
    constructor(tournament, match) {
        this.games = this;
        this._wanted = 0;
        /** Its row of the report. @type {import("../game/types.js").Match | undefined} */
        this._row = undefined;
        this._hasRounds = true;
        /** The tournament's; "" until it is fetched. */
        this._state = "";
        this._scoreboard = el("div", { class: "scoreboard", role: "status" });
        this._place = el("span");
        /** @type {Map<number, GameRecord>} */
        this._byNumber = new Map();
        this._seats = [new Seat(), new Seat()];
        this._replay = new Replay();
        this._status = el("div", { class: "card outcome", role: "status" });
        this._chooser = el("nav", { class: "games", "aria-label": t("games") });
        this._empty = el("p", { class: "soft", hidden: true }, t("no-game"));
        this._body = el("div", { class: "match", hidden: true },
            el("div", { class: "match-seats" }, ...this._seats.map((seat) => seat.element)),
            this._replay.boardArea, this._status, this._chooser, this._replay.controls);
        this._tournament = tournament;
        this._match = match;
        const title = t("match", { match });
        setTitle(`${title} · ${tournament}`);
        this.element = el("div", { class: "stack match-page" },
            el("h1", { class: "breadcrumbs" }, el("a", { href: watchLink(tournament) }, tournament),
                ` · ${title}`, this._place), this._scoreboard, this._empty, this._body);
    }

    /** @param {number} game 0 follows the match. */
    turnTo(game) {
        this._wanted = game;
        this._draw(true);
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        this._replay.press(event);
    }

    async fetch() {
        const [report] = await Promise.all([this._fetchReport(), this._fetchGames()]);
        this._row = report.matches.find(({ match }) => match === this._match);
        this._hasRounds = !report.ladder;
        this._state = report.state;
        this._draw(true);
        return [report];
    }

    /** All spectators share the latest one. Only a ladder's older match needs its own.
     * @returns {Promise<import("../game/types.js").Report>} */
    async _fetchReport() {
        const report = await requestReport(this._tournament);
        return report.matches[0]?.match > this._match
            ? requestReport(this._tournament, this._match) : report;
    }

    /** No event carries what the organiser enters or corrects. A long match is too much to ask for
     * at every change, so it is fetched again only if games are missing. */
    async _fetchGames() {
        const isShort = this._byNumber.size <= MOST_LINKS;
        if (!isShort && this._byNumber.size >= Math.min(this._row?.games ?? Infinity, MOST_FETCHED))
            return;
        const path = `${tournamentPath(this._tournament)}/games?match=${this._match}`;
        const old = isShort ? [...this._byNumber.values()] : [];
        /** @type {GameRecord[]} */
        const stored = await request(path);
        // What an event has brought meanwhile is newer than the answer.
        for (const game of old)
            if (!isLive(game) && this._byNumber.get(game.game) === game)
                this._byNumber.delete(game.game);
        for (const game of stored) {
            const known = this._byNumber.get(game.game);
            if (!known || old.includes(known)) this._byNumber.set(game.game, game);
        }
    }

    /** @param {GameRecord[]} games */
    reset(games) {
        const kept = games.filter(({ match }) => match === this._match).map(({ game }) => game);
        for (const game of this._byNumber.values()) if (!kept.includes(game.game)) this.leave(game);
        for (const game of games) this.show(game);
    }

    /** @param {GameRecord} game */
    show(game) {
        if (game.match !== this._match) return;
        const changesList = !isLive(game) || !this._byNumber.has(game.game);
        this._byNumber.set(game.game, game);
        if (isLive(game) && game.started && this._row) this._row.score = game.standing.score;
        this._draw(changesList);
    }

    /** @param {import("./tiles.js").GameName} name */
    leave({ match, game }) {
        const known = match === this._match && this._byNumber.get(game);
        if (!known || !isLive(known)) return;
        this._byNumber.delete(game);
        this._draw(true);
    }

    /** A finished game stays until the next has started. @param {GameRecord[]} games */
    _pick(games) {
        if (this._wanted) return this._byNumber.get(this._wanted);
        return games.find((game) => isLive(game) && (game.started || game.moves.length)) ??
            last(games.filter((game) => !isLive(game))) ?? games[0];
    }

    /** @param {boolean} listHasChanged */
    _draw(listHasChanged) {
        const games = [...this._byNumber.values()].sort((a, b) => a.game - b.game);
        const game = this._pick(games);
        const row = this._row;
        update(this._scoreboard, ...row ? scoreboard(row, this._state) : []);
        setText(this._place, row && this._hasRounds ? ` · ${placeText(row)}` : "");
        this._body.hidden = !game;
        this._empty.hidden = !!game || !this._state || !!row?.finished;
        if (!game) return;
        const names = [game.black, game.white];
        if (row?.players[0] === game.white) names.reverse();
        // A game from a real board may have no moves.
        this._body.classList.toggle("no-moves", !isLive(game) && game.moves.length === 0);
        this._seats.forEach((seat, i) => seat.show(game, names[i]));
        // The room for a graph stays, so that the board keeps its size from game to game.
        if (game.scores.some((score) => score !== null)) this._body.classList.add("has-graph");
        this._replay.show(game);
        update(this._status, ...statusLines(game));
        // A menu is not redrawn under a spectator who is choosing from it.
        const isChoosing = document.activeElement === this._chooser.querySelector("select");
        if (games.length <= MOST_LINKS || (listHasChanged && !isChoosing))
            update(this._chooser, ...gameChooser(games, game));
    }
}
