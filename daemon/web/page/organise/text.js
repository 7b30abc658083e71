// Says the facts of a tournament in the reader's language.
import { scoreText } from "../common/numbers.js";
import { hasText, language, t } from "../common/words.js";

/** @typedef {import("./types.js").Match} Match */

/** Such as 2½. @param {number} value */
export function points(value) {
    if (value % 1 === 0.5) return scoreText(value);
    return value.toLocaleString(language(), { maximumFractionDigits: 2 });
}

/** A word that the daemon sent, as it is if this page has no translation.
 * @param {string} prefix @param {string} word */
export function known(prefix, word) {
    const key = `${prefix}.${word}`;
    return hasText(key) ? t(key) : word;
}

/** @param {import("./types.js").Tournament} tournament */
export const describe = ({ format, players, rule, size, opening }) => [
    known("format", format), t("count.players", { count: players }),
    `${t(`rule.${rule}`)}, ${size}×${size}`, known("opening", opening),
].join(" · ");

/** @param {Match} match */
export const versus = ({ players: [first, second] }) => t("versus", { first, second });

/** @param {Match} match */
export const lengthText = ({ fixed_games, best_of }) => fixed_games || best_of === 1
    ? t("count.games", { count: fixed_games || 1 }) : t("match.best-of", { count: best_of });

/** How a finished match ended. @param {Match} match */
export function outcome({ bye, ending, winner, players }) {
    if (bye) return t(`bye.${bye}`);
    if (ending === "cancelled" || ending === "both-defaulted") return t(`ending.${ending}`);
    if (ending.endsWith("defaulted"))
        return t("ending.defaulted", { name: players[ending === "first-defaulted" ? 0 : 1] });
    return winner === null ? t("match.drawn") : t("match.won", { name: winner });
}

/** @param {import("./types.js").Game} game */
export const gameOutcome = ({ winner, result }) => winner === null
    ? t(result === "0-0" ? "result.none" : "result.draw") : t("result.won", { name: winner });
