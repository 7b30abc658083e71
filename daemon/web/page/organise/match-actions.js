// The menu of one pairing, and the rulings in it.
import { t } from "../common/words.js";
import { act, change } from "./commands.js";
import { action, askForm, openMenu } from "./dialogs.js";
import { field, radios, reasonField, select } from "./fields.js";
import { correctGame, enterGame, enterMoves, enterScore, sides } from "./results.js";
import { versus } from "./text.js";

/** @typedef {import("./types.js").Match} Match */
/** @typedef {import("./fields.js").Choices} Choices */

/** An absence that decides a match leaves no ending. @param {Match} match */
const isRuled = ({ ending, games }) =>
    ending === "none" ? games.at(-1)?.reason === "absent" : ending !== "cancelled";

/** @param {string} key */
const labels = (key) => ({ title: t(key), confirm: t(key), text: t(`${key}.hint`) });

/** @param {string} tournament @param {Match} match */
function forfeit(tournament, match) {
    askForm(labels("forfeit"), [
        radios(t("forfeit.who"), "player", [...sides(match), ["both", t("forfeit.both")]]),
        field(t("forfeit.what"),
            select("scope", [["match", t("forfeit.match")], ["game", t("forfeit.game")]])),
        reasonField(),
    ], ({ player, scope, reason }) => change("forfeit",
        { tournament, match: match.match, player, scope, reason: reason || null }));
}

/** @param {string} tournament @param {Match} match */
function addTime(tournament, match) {
    /** @type {Choices} */
    const times = [1, 2, 5, 10].map((count) => [`${count}m`, t("minutes", { count })]);
    askForm(labels("time"),
        [radios(t("column.name"), "player", match.players.map((name) => [name, name])),
            field(t("time.how"), select("time", times))],
        ({ player, time }) => change("add-time", { tournament, player, time }));
}

/** @param {import("./types.js").Tournament} status @param {Match} match */
export function openMatchMenu(status, match) {
    const { tournament } = status;
    const which = { tournament, match: match.match };
    const isOpen = !match.over;
    const arePeople = !status.entries.some((it) => it.engine && match.players.includes(it.name));
    const reopen = () => askForm(labels("reopen"), [reasonField()],
        ({ reason }) => change("reopen", { ...which, reason: reason || null }));
    const toPaper = () => askForm(labels("paper"), [], () => change("paper", which));
    const toPhones = () => act("paper", { ...which, undo: true });
    openMenu(versus(match), [
        isOpen && action("game.enter", () => enterGame(tournament, match)),
        isOpen && action("moves", () => enterMoves(status, match)),
        action("score", () => enterScore(tournament, match)),
        match.games.length > 0 && action("correct", () => correctGame(tournament, match)),
        Boolean(match.live?.started) && action("time", () => addTime(tournament, match)),
        isOpen && arePeople
            && (match.on_paper ? action("phones", toPhones) : action("paper", toPaper)),
        isOpen && action("forfeit", () => forfeit(tournament, match)),
        isRuled(match) && action("reopen", reopen),
    ]);
}
