// Tells the player the rules, what to do now, what happens next and why.
import { el, last } from "../../report/dom.js";
import { ask } from "../common/dialog.js";
import { t } from "../common/words.js";
import { colourAt, colourOf, opponentOf, reasonText, resultText, sideName, sideNames, winnerOf }
    from "../game/record.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("../game/types.js").OwnGame} OwnGame */
/** @typedef {import("../game/types.js").GameRecord} GameRecord */

/** @typedef {{title: string, text: string}} Advice */

/** @param {OwnGame} game */
export const isSwapOpening = (game) => game.opening === "swap" || game.opening === "swap2";

/** The stem of the words for a step of Swap or Swap2. @param {Draft} draft */
function swapTopic({ game, task }) {
    if (!game.moves.length) return "swap.three";
    if (task === "place") return "swap.two";
    if (game.step?.stones) return "swap.pick-or-add";
    return game.opening === "swap" ? "swap.pick" : "swap.pick-last";
}

/** @param {Draft} draft @param {import("../game/types.js").Step} step */
function stepTopic({ game, task }, step) {
    if (step.may_choose && (task === "choose" || task === "wait")) {
        if (step.propose) return "step.choose-or-propose";
        return game.named && game.moves.length === 4 ? "step.choose-to-offer" : "step.choose";
    }
    if (step.propose) return "step.propose";
    if (step.keep) return "step.keep";
    if (!step.stones) return "step.name";
    return step.stones > 1 ? "step.three" : "step.stone";
}

/** @param {Draft} draft */
function areaText(draft) {
    const area = draft.area(draft.nextIndex);
    if (!area) return t("area.anywhere");
    if (area.inside === 1) return t("area.centre");
    return t(area.inside ? "area.inside" : "area.outside", { side: area.inside || area.outside });
}

/** What came of a chance to swap in a renju opening, until the player has acted on it; or "".
 * @param {OwnGame} game @param {string} me */
function swapNews(game, me) {
    let black = game.opener, news = "", isOwnNews = false, stones = 0;
    for (const { player, action, colour, points = [] } of game.decisions) {
        if (action !== "propose") stones += points.length;
        if (player === me || isOwnNews) news = "";
        if (!colour) continue;
        isOwnNews = player === me;
        const isSwap = (colour === "black") !== (player === black);
        if (isSwap) black = opponentOf(game, black);
        if (!isOwnNews) news = t(isSwap ? "news.swapped" : "news.stayed", { name: player });
        else if (isSwap) news = t("news.you-swapped");
    }
    return isSwapOpening(game) || game.moves.length > stones + 1 ? "" : news;
}

/** @param {Draft} draft @param {string} me @param {import("../game/types.js").Step} step */
function openingAdvice(draft, me, step) {
    const { game } = draft;
    const topic = isSwapOpening(game) ? swapTopic(draft) : stepTopic(draft, step);
    const key = `${topic}.${game.turn === me ? "you" : "they"}`;
    const values = {
        ...sideNames(game),
        name: opponentOf(game, me),
        own: sideName(game, colourOf(game, me)),
        next: sideName(game, colourAt(game.moves.length)),
        stone: game.moves.length + 1,
        count: step.propose || step.name_up_to || game.named,
        where: areaText(draft),
    };
    const [first, second] = draft.symmetricPair;
    if (first) return { title: t("symmetric", { first, second }), text: t("symmetric.why") };
    const text = [
        swapNews(game, me), t(`${key}.why`, values),
        game.named > 0 && game.moves.length === 3 && t("step.named", values),
        topic === "step.stone" && !game.colours_chosen && t("step.swaps-follow"),
    ];
    return { title: t(key, values), text: text.filter(Boolean).join(" ") };
}

/** Who has which side, and just after the opening, how that came about.
 * @param {OwnGame} game @param {string} me */
function sidesText(game, me) {
    const own = sideName(game, colourOf(game, me));
    const choice = last(game.decisions);
    const isFresh = isSwapOpening(game) && game.moves.length <= 6;
    if (!isFresh || !choice?.colour || choice.player === me)
        return `${swapNews(game, me)} ${t("turn.side", { own })}`.trim();
    return t("turn.side-left", { own, name: choice.player, other: sideName(game, choice.colour) });
}

/** @param {Draft} draft @param {string} me @returns {Advice} */
export function advise(draft, me) {
    const { game } = draft;
    if (game.step) return openingAdvice(draft, me, game.step);
    const sides = sidesText(game, me), name = opponentOf(game, me);
    if (game.turn !== me) return { title: t("turn.they", { name }), text: sides };
    if (draft.isFoul) return { title: t("foul"), text: t("foul.why") };
    const how = matchMedia("(pointer: coarse)").matches ? "turn.how-touch" : "turn.how-mouse";
    const note = last(game.moves) === "pass" ? t("turn.passed", { name }) : t(how);
    return { title: t("turn.you"), text: `${sides} ${note}` };
}

/** @param {import("../game/types.js").GameRecord} game @param {string} me @returns {Advice} */
export function resultAdvice(game, me) {
    const title = winnerOf(game) === me ? t("result.you-won") : resultText(game);
    return { title, text: reasonText(game) };
}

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
