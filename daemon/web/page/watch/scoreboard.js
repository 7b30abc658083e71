// The head of a match's page: who plays, the match's score, and how it stands or ended.
import { el } from "../common/dom.js";
import { scoreText } from "../common/numbers.js";
import { t } from "../common/words.js";
import { endingText } from "../game/record.js";

/** @typedef {import("../game/types.js").Match} Match */

/** @param {Match} match @param {string} state The tournament's. */
function verdict(match, state) {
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
export function scoreboard(match, state) {
    const { players, winner, finished } = match;
    const [first, second] = players.map((name) => el("span",
        { class: name === winner ? "winner" : winner !== null && "soft" }, name));
    return [
        el("h2", {}, first, " ", scoreNode(match), " ", second),
        el("p", { class: finished ? "verdict" : "soft" }, verdict(match, state)),
    ];
}
