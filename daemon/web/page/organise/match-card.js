// One pairing: its score, its games, and at a real board the buttons that enter a result.
import { button, el } from "../common/dom.js";
import { t } from "../common/words.js";
import { act } from "./commands.js";
import { correctGame, nextGame } from "./results.js";
import { gameOutcome, known, lengthText, outcome, points, versus } from "./text.js";

/** @typedef {import("./types.js").Match} Match */

/** @param {string} tournament @param {Match} match @param {string} winner @param {string} said */
function resultButton(tournament, match, winner, said) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
        if (event.detail > 1) return; // a double click must not enter two games
        act("game", { tournament, match: match.match, winner, game: nextGame(match) });
    };
    return el("button", { type: "button", onclick, "aria-label": said,
        "data-key": `${winner} ${match.match}` }, t(winner === "draw" ? "result.draw" : "won"));
}

/** @param {string} tournament @param {Match} match @param {import("./types.js").Game} game */
function gameChip(tournament, match, game) {
    const label = `${t("game", { game: game.game })}: ${gameOutcome(game)} ` +
        `(${known("why", game.reason)}). ${t("correct")}`;
    const unwon = game.result === "0-0" ? "0–0" : "½–½";
    const won = game.winner === match.players[0] ? "1–0" : "0–1";
    return button(game.winner === null ? unwon : won, () => correctGame(tournament, match, game),
        { class: "chip", title: label, "aria-label": label,
            "data-key": `game ${match.match} ${game.game}` });
}

/**
 * @param {string} tournament
 * @param {Match} match
 * @param {boolean} started Whether its round has.
 * @param {() => void} openMenu
 */
export function matchCard(tournament, match, started, openMenu) {
    const number = t("match", { match: match.match }), key = `more ${match.match}`;
    if (match.bye) {
        return el("article", { class: "match card over", "aria-label": number },
            el("p", { class: "side" }, el("strong", {}, match.players[0])),
            el("p", { class: "soft small" }, outcome(match)));
    }
    const takesResults = started && match.on_paper && !match.over;
    const sides = match.players.map((name, side) =>
        el("div", { class: name === match.winner ? "side winner" : "side" }, el("strong", {}, name),
            el("span", { class: "score" }, points(match.score[side])),
            takesResults && resultButton(tournament, match, side ? "second" : "first",
                t("result.won", { name }))));
    const kind = match.over ? "match card over" : "match card";
    return el("article", { class: kind, "aria-label": number, "data-keeper": key },
        el("div", { class: "match-head" }, el("h3", {}, `${number} · ${lengthText(match)}`),
            button(t("more"), openMenu, { class: "quiet", "data-key": key,
                "aria-label": `${t("more")}: ${versus(match)}` })),
        ...sides,
        el("div", { class: "side" },
            el("p", { class: "soft small", "data-live": !match.over && match.match },
                match.over && outcome(match)),
            takesResults && resultButton(tournament, match, "draw", t("result.draw"))),
        match.games.length > 0 && el("div", { class: "chips" },
            ...match.games.map((game) => gameChip(tournament, match, game))));
}
