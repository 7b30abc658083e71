// The menu of one pairing, and its dialogs for results and rulings. A player goes by side, since
// "draw" may be a name.
import { Board, parsePoint, pointName } from "../../report/board.js";
import { button, el } from "../common/dom.js";
import { t } from "../common/words.js";
import { act, change } from "./commands.js";
import { action, askForm, field, openMenu, radios, reasonField, select, whole } from "./forms.js";
import { gameOutcome, known, lengthText, versus } from "./text.js";

/** @typedef {import("./types.js").Match} Match */
/** @typedef {import("./types.js").Tournament} Tournament */
/** @typedef {import("./forms.js").Choices} Choices */

const LISTED_GAMES = 20;

/** The next game's number, or null if the list may be cut short. @param {Match} match */
export function nextGame({ games }) {
    if (games.length >= LISTED_GAMES) return null;
    const gap = games.findIndex(({ game }, i) => game !== i + 1);
    return (gap < 0 ? games.length : gap) + 1;
}

/** @param {Match} match @returns {Choices} */
const sides = ({ players }) => [["first", players[0]], ["second", players[1]]];

/** @param {Match} match @returns {Choices} */
const winners = ({ players }) => [
    ["first", t("result.won", { name: players[0] })],
    ["second", t("result.won", { name: players[1] })],
    ["draw", t("result.draw")], ["none", t("result.none")],
];

/** @param {string} tournament @param {Match} match */
function enterGame(tournament, match) {
    askForm({ title: t("game.enter"), confirm: t("save"), text: versus(match) },
        [radios(t("result"), "winner", winners(match))], ({ winner }) =>
            change("game", { tournament, match: match.match, winner, game: nextGame(match) }));
}

/** A board and a text that say the same moves; either may be edited. @param {Tournament} status */
function moveEditor({ size, rule }) {
    const board = new Board({ size, marks: rule.startsWith("caro") || rule === "folk" });
    const text = el("textarea", { name: "moves", rows: 2, required: true, spellcheck: "false",
        autocapitalize: "none", placeholder: "h8 i9 j10" });
    /** @returns {string[]} */
    const moves = () => text.value.toLowerCase().match(/pass|[a-z]\d+/g) ?? [];
    const draw = () => board.show({ moves: moves().map(parsePoint), numbers: true });
    /** @param {string[]} names */
    const set = (names) => {
        text.value = names.join(" ");
        draw();
    };
    text.addEventListener("input", draw);
    board.listen({ onPick: (point) => moves().includes(pointName(point))
        || set([...moves(), pointName(point)]) });
    return [field(t("moves.list"), text), board.element,
        button(t("moves.undo"), () => set(moves().slice(0, -1)), { class: "quiet" })];
}

/** @param {Tournament} status @param {Match} match */
function enterMoves(status, match) {
    const game = nextGame(match);
    const opener = (game ?? 1) % 2 ? "first" : "second";
    askForm({ title: t("moves"), confirm: t("save") }, [
        el("div", { class: "fields" },
            field(t("moves.black"), select("black", sides(match), opener)),
            field(t("result"), select("winner", [["", t("moves.judged")], ...winners(match)]))),
        ...moveEditor(status),
    ], ({ black, moves, winner }) => change("game", {
        tournament: status.tournament, match: match.match, game, black, moves,
        winner: winner || null,
    }));
}

/** @param {string} tournament @param {Match} match */
function enterScore(tournament, match) {
    /** @param {string} name @param {number} value */
    const count = (name, value) => whole(name, 0, 1e6, { value, required: true });
    const text = `${lengthText(match)}. ${t("score.hint")}`;
    askForm({ title: t("score"), confirm: t("save"), text }, [
        el("div", { class: "fields three" },
            field(t("result.won", { name: match.players[0] }), count("first", match.wins[0])),
            field(t("result.won", { name: match.players[1] }), count("second", match.wins[1])),
            field(t("score.draws"), count("draws", match.draws))),
        reasonField(match.over),
    ], ({ first, second, draws, reason }) => change("score", {
        tournament, match: match.match, first: Number(first), second: Number(second),
        draws: Number(draws), reason: reason || null,
    }));
}

/** @param {string} tournament @param {Match} match @param {import("./types.js").Game} [chosen] */
export function correctGame(tournament, match, chosen = match.games.at(-1)) {
    /** @type {Choices} */
    const games = match.games.map((each) => [String(each.game),
        `${t("game", { game: each.game })}: ${gameOutcome(each)} ` +
        `(${known("reason", each.reason)})`]);
    askForm({ title: t("correct"), confirm: t("save"), text: t("correct.hint") }, [
        field(versus(match), select("game", games, String(chosen?.game))),
        radios(t("correct.right"), "winner", [...winners(match), ["void", t("correct.void")]]),
        reasonField(true),
    ], ({ game, winner, reason }) => {
        const which = { tournament, match: match.match, game: Number(game), reason };
        return winner === "void" ? change("annul", which) : change("correct", { ...which, winner });
    });
}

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
