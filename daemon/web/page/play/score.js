// The match's score and stake, from this player's side.
import { el } from "../../report/dom.js";
import { scoreText, signed } from "../common/numbers.js";
import { t } from "../common/words.js";
import { endingText, sameMatch } from "../game/record.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../game/types.js").GameRecord} GameRecord */
/** @typedef {{players: string[], score: number[], stake: number, gain: number[]}} MatchScore */

/** @param {Session} session @param {GameRecord} game */
const reported = ({ results }, game) => results?.matches.find(({ match }) => match === game.match);

/** With a finished game counted.
 * @param {Session} session @param {GameRecord} game @param {number} stake
 * @returns {MatchScore | null} */
export function standingAfter(session, game, stake) {
    const next = session.me?.game;
    if (next && sameMatch(next, game)) return next.standing;
    const match = reported(session, game);
    if (!match) return null;
    const lead = match.score[0] - match.score[1];
    return { ...match, stake, gain: [stake * lead, -stake * lead] };
}

/** How the match ended, or "". @param {Session} session @param {GameRecord} game */
export function matchResultText(session, game) {
    const match = reported(session, game);
    if (!match?.finished) return "";
    if (match.winner === null) return endingText(match) || t("match.drawn");
    const key = match.winner === session.me?.name ? "match.you-won" : "match.won";
    const isOut = !session.results?.team && session.results?.out?.match === match.match;
    return [endingText(match), t(key, { name: match.winner }), isOut && t("match.out")]
        .filter(Boolean).join(" ");
}

/** Such as "2½ – 1". @param {Pick<MatchScore, "players" | "score">} standing @param {string} me */
export function ownScore({ players, score }, me) {
    const own = players.indexOf(me);
    return `${scoreText(score[own])} – ${scoreText(score[1 - own])}`;
}

/** @param {MatchScore} standing @param {string} me */
export const ownGain = ({ players, gain }, me) => signed(gain[players.indexOf(me)]);

/** @param {GameRecord} game @param {MatchScore | null} standing @param {string} me */
export function scoreLines(game, standing, me) {
    return [
        el("small", {}, t("game", { game: game.game })),
        standing && el("span", { class: "visually-hidden" }, t("match.score")),
        standing && el("b", {}, ownScore(standing, me)),
        !!standing?.stake && el("small", {}, t("stake.net", { gain: ownGain(standing, me) })),
    ];
}
