// A game's record, as the graph of scores takes it.
import { t } from "../common/words.js";
import { sideName } from "../game/record.js";

/** @param {import("../game/types.js").GameRecord} game */
export const scoresOf = (game) => ({
    scores: game.scores, names: [game.black, game.white],
    label: t("score-graph", { black: sideName(game, "black") }),
});
