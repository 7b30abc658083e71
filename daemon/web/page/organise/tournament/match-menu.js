// The menu of one pairing, and its dialogs for results and rulings. A player goes by side, since
// "draw" may be a name.
import { el, last } from "../../../report/dom.js";
import { request } from "../../common/api.js";
import { t } from "../../common/words.js";
import { action, askForm, field, labelsOf, openMenu, radios, reasonField, select, whole }
    from "../forms.js";
import { act, propose, showRefusal } from "../propose.js";
import { gameOutcome, lengthText, versus, wordFor } from "../text.js";
import { sheetEditor, sheetText } from "./score-sheet.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Match} Match */
/** @typedef {import("../types.js").Tournament} Tournament */
/** @typedef {import("../forms.js").Choices} Choices */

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

/** With the players that the organiser sees, in case the number has gone to others meanwhile.
 * @param {Tournament} status @param {Match} match */
export const which = ({ tournament }, { match, players }) => ({ tournament, match, players });

/** A round that starts by itself may be on the boards before it has any result, whereas one that
 * waits follows each change, and so does a bracket. @param {Tournament} status */
export const resultOptions = ({ rounds_by_hand, bracket }) =>
    ({ mayKeepPairings: !rounds_by_hand && !bracket });

/** @param {string} command @param {Tournament} status @param {Match} match
 * @param {import("../commands.js").Parameters} parameters */
const decide = (command, status, match, parameters) =>
    propose(command, { ...which(status, match), ...parameters }, resultOptions(status));

/** @param {Tournament} status @param {Match} match */
function enterGame(status, match) {
    askForm({ title: t("game.enter"), confirm: t("save"), text: versus(match) },
        [radios(t("result"), "winner", winners(match))],
        ({ winner }) => decide("game", status, match, { winner, game: nextGame(match) }));
}

/** @param {number} game @returns {number} The side whose turn it is to open it. */
const openerOf = (game) => 1 - game % 2;

/**
 * The menu of who had Black, and the sheet. The menu follows the swaps until he has touched it.
 * @param {import("./score-sheet.js").Rules} rules @param {Match} match
 * @param {{opener: number, black: number, text: string}} game Its players are sides.
 */
function sheetControls(rules, match, { opener, black, text }) {
    const menu = select("black", sides(match), sides(match)[black][0]);
    let isChosen = false;
    menu.addEventListener("change", () => isChosen = true);
    const editor = sheetEditor(rules, text, ({ tellsOpening, swaps }) => {
        if (!isChosen) menu.selectedIndex = tellsOpening ? (opener + swaps) % 2 : black;
    });
    return { blackField: field(t("moves.black"), menu), editor };
}

/** @param {Tournament} status @param {Match} match */
function enterMoves(status, match) {
    const game = nextGame(match), opener = openerOf(game ?? 1);
    const { blackField, editor } = sheetControls(status, match,
        { opener, black: opener, text: "" });
    askForm({ title: t("moves"), confirm: t("save") }, [
        el("div", { class: "fields" }, blackField,
            field(t("result"), select("winner", [["", t("moves.judged")], ...winners(match)]))),
        ...editor,
    ], ({ black, moves, winner }) =>
        decide("game", status, match, { game, black, moves, winner: winner || null }));
}

/** @param {Game} game */
export const gameText = (game) =>
    `${t("game", { game: game.game })}: ${gameOutcome(game)} (${wordFor("reason", game.reason)})`;

/** @param {Tournament} status @param {Match} match @param {Game} game */
async function editScoreSheet(status, match, game) {
    const record = await request(`api/games/${game.id}`).catch(showRefusal);
    if (!record) return;
    // A game that was entered as stones alone has lost its opening, and who opened it.
    const isPlain = record.opening === "standard";
    const rules = { ...record, opening: isPlain ? status.opening : record.opening };
    const { blackField, editor } = sheetControls(rules, match, {
        opener: isPlain ? openerOf(game.game) : match.players.indexOf(record.opener),
        black: match.players.indexOf(record.black), text: sheetText(record),
    });
    askForm({ title: t("sheet"), confirm: t("save"), text: gameText(game) },
        [blackField, ...editor], ({ moves, black }) =>
            propose("moves", { ...which(status, match), game: game.game, moves, black }));
}

/** @param {Tournament} status @param {Match} match */
function chooseScoreSheet(status, match) {
    const games = match.games.map((game) =>
        ({ label: gameText(game), run: () => editScoreSheet(status, match, game) }));
    if (games.length === 1) games[0].run();
    else openMenu(t("sheet"), games);
}

/** @param {Tournament} status @param {Match} match */
function enterScore(status, match) {
    /** @param {string} name @param {number} value */
    const count = (name, value) => whole(name, 0, 1e6, { value, required: true });
    const text = `${lengthText(match)}. ${t("score.hint")}`;
    askForm({ title: t("score"), confirm: t("save"), text }, [
        el("div", { class: "fields three" },
            field(t("result.won", { name: match.players[0] }), count("first", match.wins[0])),
            field(t("result.won", { name: match.players[1] }), count("second", match.wins[1])),
            field(t("score.draws"), count("draws", match.draws))),
        reasonField(match.over),
    ], ({ first, second, draws, reason }) => decide("score", status, match, {
        first: Number(first), second: Number(second), draws: Number(draws), reason: reason || null,
    }));
}

/** @param {Tournament} status @param {Match} match @param {Game} [chosen] */
export function correctGame(status, match, chosen = last(match.games)) {
    /** @type {Choices} */
    const games = match.games.map((each) => [String(each.game), gameText(each)]);
    askForm({ title: t("correct"), confirm: t("save"), text: t("correct.hint") }, [
        field(versus(match), select("game", games, String(chosen?.game))),
        radios(t("correct.right"), "winner", [...winners(match), ["void", t("correct.void")]]),
        reasonField(true),
    ], ({ game, winner, reason }) => winner === "void"
        ? decide("annul", status, match, { game: Number(game), reason })
        : decide("correct", status, match, { game: Number(game), reason, winner }));
}

/** An absence that decides a match leaves no ending. @param {Match} match */
const isRuled = ({ ending, games }) =>
    ending === "none" ? last(games)?.reason === "absent" : ending !== "cancelled";

/** @param {Tournament} status @param {Match} match */
function forfeit(status, match) {
    /** @type {Choices} */
    const teams = status.entries.filter(({ name }) => status.teams && match.players.includes(name))
        .map(({ club }) => [club ?? "", t("forfeit.team", { team: club ?? "" })]);
    askForm(labelsOf("forfeit"), [
        radios(t("forfeit.who"), "player",
            [...sides(match), ["both", t("forfeit.both")], ...teams]),
        field(t("forfeit.what"),
            select("scope", [["match", t("forfeit.match")], ["game", t("forfeit.game")]])),
        reasonField(),
    ], ({ player, scope, reason }) =>
        decide("forfeit", status, match, { player, reason: reason || null,
            scope: teams.some(([team]) => team === player) ? "match" : scope }));
}

/** @param {Tournament} status @param {Match} match */
function addTime({ tournament }, match) {
    /** @type {Choices} */
    const times = [1, 2, 5, 10].map((count) => [`${count}m`, t("minutes", { count })]);
    askForm(labelsOf("time"),
        [radios(t("column.name"), "player", match.players.map((name) => [name, name])),
            field(t("time.how"), select("time", times))],
        ({ player, time }) => propose("add-time", { tournament, player, time }));
}

/** @param {Tournament} status @param {Match} match */
export function openMatchMenu(status, match) {
    const isOpen = !match.over, hasGames = match.games.length > 0;
    const arePeople = !status.entries.some((it) => it.engine && match.players.includes(it.name));
    const reopen = () => askForm(labelsOf("reopen"), [reasonField()],
        ({ reason }) => decide("reopen", status, match, { reason: reason || null }));
    const toPaper = () => act("paper", which(status, match), { labels: labelsOf("paper") });
    const toPhones = () => act("paper", { ...which(status, match), undo: true });
    openMenu(versus(match), [
        isOpen && action("game.enter", () => enterGame(status, match)),
        isOpen && action("moves", () => enterMoves(status, match)),
        action("score", () => enterScore(status, match)),
        hasGames && action("correct", () => correctGame(status, match)),
        hasGames && action("sheet", () => chooseScoreSheet(status, match)),
        Boolean(match.live?.started) && action("time", () => addTime(status, match)),
        isOpen && arePeople
            && (match.on_paper ? action("phones", toPhones) : action("paper", toPaper)),
        isOpen && action("forfeit", () => forfeit(status, match)),
        isRuled(match) && action("reopen", reopen),
    ]);
}
