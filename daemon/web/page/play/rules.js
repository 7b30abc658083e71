// The rule and the opening, in a sentence or two each.
import { el } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { ask } from "../common/notices.js";
import { sideNames } from "../game/facts.js";

/** @typedef {import("../game/types.js").GameRecord} GameRecord */

/** @param {GameRecord} game */
export function ruleParagraphs(game) {
    return [`rule.${game.rule}`, `opening.${game.opening}`].map((key) =>
        el("p", {}, el("b", {}, `${t(key)}. `), t(`${key}.is`, sideNames(game))));
}

/** @param {GameRecord} game */
export function showRules(game) {
    ask({ title: t("rules") }, ...ruleParagraphs(game), el("p", { class: "soft" }, t("board.how")));
}
