// Says the facts of a tournament in the reader's language.
import { stageName } from "../common/bracket.js";
import { groupTitle } from "../common/standings.js";
import { hasText, t } from "../common/words.js";

/** @typedef {import("./types.js").Match} Match */

/** A word that the daemon sent, as it is if this page has no translation.
 * @param {string} prefix @param {string} word */
export function wordFor(prefix, word) {
    const key = `${prefix}.${word}`;
    return hasText(key) ? t(key) : word;
}

/** The label of a key of the settings. @param {string} key */
export const settingName = (key) => wordFor("setup", key === "boards" ? "boards-of-tie" : key);

/** A value of the settings, as the form words it. @param {string} key @param {string} [value] */
export function settingText(key, value) {
    if (!value) return "–";
    if (["name", "club", "place", "arbiter", "season"].includes(key)) return value;
    const hasOwnWords = ["format", "rule", "opening", "draws", "seeding"].includes(key);
    return wordFor(hasOwnWords ? key : "value", value);
}

/** @param {import("./types.js").Tournament} tournament */
export const describe = ({ format, players, teams, rule, size, opening }) => [
    wordFor("format", format), ...teams ? [t("count.teams", { count: teams.length })] : [],
    t("count.players", { count: players }),
    `${t(`rule.${rule}`)}, ${size}×${size}`, wordFor("opening", opening),
].join(" · ");

/** @param {{players: string[]}} match */
export const versus = ({ players: [first, second] }) => t("versus", { first, second });

/** Such as "Final", or "". A bracket of teams has a place for each tie.
 * @param {import("./types.js").Tournament} status @param {{match: number}} match */
export const stageOf = ({ bracket, boards = 1 }, { match }) =>
    stageName(bracket?.find((place) => place.match === Math.ceil(match / boards)));

/** Such as "Board 2 · Match 6". A ladder has no rounds, and so no boards.
 * @param {import("./types.js").Tournament} status
 * @param {Match} match */
export const matchTitle = (status, match) => [
    status.format !== "ladder" && match.board && t("board", { board: match.board }),
    groupTitle(match.group), stageOf(status, match), t("match", { match: match.match }),
].filter(Boolean).join(" · ");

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
