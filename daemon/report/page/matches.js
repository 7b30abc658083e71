// The list of matches, game by game. Only one page of matches, and of each match's games, is in
// the document at a time.
import { button, element } from "./dom.js";
import { t } from "./words.js";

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
    const input = element("input", {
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
    const bar = element("div", { class: "pager" },
        button(earlier, () => go(page - 1, ":first-child"), "‹"), input,
        t("report.of-pages", { pages: count }),
        button(later, () => go(page + 1, ":last-child"), "›"));
    return bar;
}

export class MatchList {
    #archive;
    #matches;
    #page = 0;
    /** @type {import("./archive.js").Game | null} */
    #current = null;
    #filter = element("select", { "aria-label": t("report.player") });
    #body = element("div");

    /** @param {import("./archive.js").Archive} archive */
    constructor(archive) {
        this.#archive = archive;
        this.#matches = archive.matches;
        const options = archive.names.map((name, i) => new Option(name, String(i)));
        options.sort((a, b) => a.text.localeCompare(b.text, undefined, { numeric: true }));
        this.#filter.append(new Option(t("report.all-players"), ""), ...options);
        this.#filter.hidden = archive.matches.length === 1;
        this.#filter.addEventListener("change", () => this.#showPlayer(this.#filter.value));
        const key = element("p", { class: "note" }, t("report.games-note"));
        this.element = element("div", { class: "matches" }, this.#filter, this.#body, key);
        addEventListener("beforeprint", () => this.#print());
        addEventListener("afterprint", () => this.#turn(this.#page));
        this.#turn(0);
    }

    /** @param {Listed} match @param {import("./archive.js").Game | null} game */
    reveal(match, game) {
        this.#current = game;
        if (!this.#matches.includes(match)) this.#showPlayer("");
        this.#turn(Math.floor(this.#matches.indexOf(match) / MATCHES_PER_PAGE));
    }

    /** @param {string} player An index into the names, or "" for all. */
    #showPlayer(player) {
        this.#filter.value = player;
        this.#matches = this.#archive.matches.filter(
            (match) => !player || match.players.includes(Number(player)));
        this.#turn(0);
    }

    /** @param {number} page */
    #turn(page) {
        this.#page = page;
        const shown = this.#matches.slice(page * MATCHES_PER_PAGE, (page + 1) * MATCHES_PER_PAGE);
        const pages = Math.ceil(this.#matches.length / MATCHES_PER_PAGE);
        this.#body.replaceChildren(this.#list(shown),
            pager(MATCH_PAGER, page, pages, (to) => this.#turn(to)));
    }

    #print() {
        const shown = this.#matches.slice(0, MOST_MATCHES_PRINTED);
        const rest = this.#matches.length - shown.length;
        this.#body.replaceChildren(this.#list(shown),
            rest ? t("report.more-matches", { matches: rest }) : "");
    }

    /** @param {Listed[]} matches */
    #list(matches) {
        return element("ol", {}, ...matches.map((match) => this.#row(match)));
    }

    /** @param {Listed} match */
    #row(match) {
        const [first, second = ""] = match.players.map((player, side) => element("span",
            { class: side === match.winner ? "winner" : "" }, this.#archive.names[player]));
        const about = [match.round, t("report.match", { match: match.number }), match.note]
            .filter(Boolean);
        const games = element("div");
        const index = this.#current?.match === match ? this.#current.index : 0;
        this.#listGames(games, match, Math.floor(index / GAMES_PER_PAGE));
        return element("li", { class: "match" }, element("p", { class: "note" }, about.join(" · ")),
            element("p", { class: "sides" }, first, element("b", {}, match.score), second), games);
    }

    /** @param {HTMLElement} holder @param {Listed} match @param {number} page */
    #listGames(holder, match, page) {
        const start = page * GAMES_PER_PAGE;
        const length = Math.min(GAMES_PER_PAGE, match.games.length - start);
        const chips = Array.from({ length }, (_, i) => this.#chip(match, start + i));
        const pages = Math.ceil(match.games.length / GAMES_PER_PAGE);
        holder.replaceChildren(element("div", { class: "chips" }, ...chips),
            pager(GAME_PAGER, page, pages, (to) => this.#listGames(holder, match, to)));
    }

    /** @param {Listed} match @param {number} index */
    #chip(match, index) {
        const { link, number, players, points, reason, firstColour } =
            this.#archive.game(match, index);
        const title = t("report.game-result", {
            game: number, black: players[0], white: players[1], result: points.join("–"), reason,
        });
        return element("a", {
            href: link, title, "aria-label": title,
            class: `${OUTCOMES[points[firstColour]]} ${firstColour ? "white" : "black"}`,
            "aria-current": String(link === this.#current?.link),
        }, points[firstColour]);
    }
}
