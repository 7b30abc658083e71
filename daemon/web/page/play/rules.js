// The rule and the opening, in a sentence or two each.
import { el } from "../common/dom.js";
import { t } from "../common/words.js";
import { ask } from "../common/notices.js";
import { sideNames } from "../game/facts.js";

/** @typedef {import("../game/types.js").GameRecord} GameRecord */

/** @param {GameRecord} game */
export function ruleParagraphs(game) {
    const rule = `rule.${game.rule}`, opening = `opening.${game.opening}`;
    return [[t(rule), rule], [t(`${opening}.title`), opening]].map(([title, key]) =>
        el("p", {}, el("b", {}, `${title}. `), t(`${key}.is`, sideNames(game))));
}

/** @param {GameRecord} game */
export function showRules(game) {
    ask({ title: t("rules") }, ...ruleParagraphs(game), el("p", { class: "soft" }, t("board.how")));
}
