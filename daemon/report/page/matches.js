// The list of matches, game by game. Only one page of matches, and of each match's games, is in
// the document at a time.
import { el, fill, signButton } from "./dom.js";
import { COLOURS, t } from "./words.js";

/** @typedef {import("./archive.js").Match} Listed */

const MATCHES_PER_PAGE = 8, GAMES_PER_PAGE = 100;
const MOST_MATCHES_PRINTED = 500;
/** @type {Record<string, string>} */
const OUTCOMES = { 1: "won", "½": "drawn", 0: "lost" };
const MATCH_PAGER = [t("report.matches-earlier"), t("report.matches-page"),
    t("report.matches-later")];
const GAME_PAGER = [t("report.games-earlier"), t("report.games-page"), t("report.games-later")];

/**
 * Nothing where all fit on one page.
 * @param {string[]} labels Of its three controls.
 * @param {number} page From 0. @param {number} count Of pages.
 * @param {(page: number) => void} turn
 */
function pager([earlier, label, later], page, count, turn) {
    if (count <= 1) return "";
    const input = el("input", {
        type: "number", min: "1", max: `${count}`, value: `${page + 1}`,
        "aria-label": label,
    });
    /** @param {number} wanted @param {string} control To keep the focus on. */
    const go = (wanted, control) => {
        const owner = bar.parentElement;
        turn(Math.max(0, Math.min(count - 1, Math.floor(wanted) || 0)));
        const same = owner?.querySelector(`:scope > .pager > ${control}`);
        if (same instanceof HTMLElement) same.focus({ preventScroll: true });
    };
    input.addEventListener("change", () => setTimeout(go, 0, input.valueAsNumber - 1, "input"));
    const bar = el("div", { class: "pager" },
        signButton("‹", earlier, () => go(page - 1, ":first-child")), input,
        t("report.of-pages", { pages: count }),
        signButton("›", later, () => go(page + 1, ":last-child")));
    return bar;
}

export class MatchList {
    /** @param {import("./archive.js").Archive} archive */
    constructor(archive) {
        this._page = 0;
        /** @type {import("./archive.js").Game | null} */
        this._current = null;
        this._filter = el("select", { "aria-label": t("report.player") });
        this._body = el("div");
        this._archive = archive;
        this._matches = archive.matches;
        const options = archive.names.map((name, i) => new Option(name, String(i)));
        options.sort((a, b) => a.text.localeCompare(b.text, undefined, { numeric: true }));
        this._filter.append(new Option(t("report.all-players"), ""), ...options);
        this._filter.hidden = archive.matches.length === 1;
        this._filter.addEventListener("change", () => this._showPlayer(this._filter.value));
        const key = el("p", { class: "note" }, t("report.games-note", COLOURS));
        this.element = el("div", { class: "matches" }, this._filter, this._body, key);
        addEventListener("beforeprint", () => this._print());
        addEventListener("afterprint", () => this._turn(this._page));
        this._turn(0);
    }

    /** @param {Listed} match @param {import("./archive.js").Game | null} game */
    reveal(match, game) {
        this._current = game;
        if (!this._matches.includes(match)) this._showPlayer("");
        this._turn(Math.floor(this._matches.indexOf(match) / MATCHES_PER_PAGE));
    }

    /** @param {string} player An index into the names, or "" for all. */
    _showPlayer(player) {
        this._filter.value = player;
        this._matches = this._archive.matches.filter(
            (match) => !player || match.players.includes(Number(player)));
        this._turn(0);
    }

    /** @param {number} page */
    _turn(page) {
        this._page = page;
        const shown = this._matches.slice(page * MATCHES_PER_PAGE, (page + 1) * MATCHES_PER_PAGE);
        const pages = Math.ceil(this._matches.length / MATCHES_PER_PAGE);
        fill(this._body, this._list(shown),
            pager(MATCH_PAGER, page, pages, (to) => this._turn(to)));
    }

    _print() {
        const shown = this._matches.slice(0, MOST_MATCHES_PRINTED);
        const rest = this._matches.length - shown.length;
        fill(this._body, this._list(shown),
            rest ? t("report.more-matches", { matches: rest }) : "");
    }

    /** @param {Listed[]} matches */
    _list(matches) {
        return el("ol", {}, ...matches.map((match) => this._row(match)));
    }

    /** @param {Listed} match */
    _row(match) {
        const [first, second = ""] = match.players.map((player, side) => el("span",
            { class: side === match.winner ? "winner" : "" }, this._archive.names[player]));
        const about = [match.round, t("report.match", { match: match.number }), match.note]
            .filter(Boolean);
        const games = el("div");
        const index = this._current?.match === match ? this._current.index : 0;
        this._listGames(games, match, Math.floor(index / GAMES_PER_PAGE));
        return el("li", { class: "match" }, el("p", { class: "note" }, about.join(" · ")),
            el("p", { class: "sides" }, first, el("b", {}, match.score), second), games);
    }

    /** @param {HTMLElement} holder @param {Listed} match @param {number} page */
    _listGames(holder, match, page) {
        const start = page * GAMES_PER_PAGE;
        const length = Math.min(GAMES_PER_PAGE, match.games.length - start);
        const chips = Array.from({ length }, (_, i) => this._chip(match, start + i));
        const pages = Math.ceil(match.games.length / GAMES_PER_PAGE);
        fill(holder, el("div", { class: "chips" }, ...chips),
            pager(GAME_PAGER, page, pages, (to) => this._listGames(holder, match, to)));
    }

    /** @param {Listed} match @param {number} index */
    _chip(match, index) {
        const { link, number, players, points, reason, firstColour } =
            this._archive.game(match, index);
        const title = t("report.game-result", {
            game: number, black: players[0], white: players[1], result: points.join("–"), reason,
        });
        return el("a", {
            href: link, title, "aria-label": title,
            class: `${OUTCOMES[points[firstColour]]} ${firstColour ? "white" : "black"}`,
            "aria-current": String(link === this._current?.link),
        }, points[firstColour]);
    }
}
