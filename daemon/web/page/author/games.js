// His games, to filter and to replay, each with what his own engine said and was told.
import { button, el, table, update } from "../../report/dom.js";
import { linkToken, request } from "../common/api.js";
import { openDialog } from "../common/dialog.js";
import { toast } from "../common/notices.js";
import { momentText } from "../common/numbers.js";
import { t } from "../common/words.js";
import { Replay } from "../watch/replay.js";

/**
 * @typedef {{id: number, tournament: string, version: number | null, opponent: string,
 *     colour: string, result: string, reason: string, forfeit: boolean,
 *     finished_at: number | null}} OwnGame
 * @typedef {import("./main.js").Author} Author
 */

const OUTCOMES = ["win", "draw", "loss", "forfeit"];

const filters = el("div", { class: "filters" }), list = el("div", { class: "stack" });
const title = el("h2");
export const gamesSection = el("section", { class: "stack" }, title, filters, list);

/** @type {Record<string, string>} */
const chosen = { result: "", opponent: "", version: "" };
/** The `before` of each page that he has turned to. @type {number[]} */
let pages = [];
/** @type {{games: OwnGame[], more: boolean}} */
let shown = { games: [], more: false };
/** @type {Author} */
let author;

function path() {
    const query = new URLSearchParams(Object.entries(chosen).filter(([, value]) => value));
    if (pages.length > 0) query.set("before", String(pages[pages.length - 1]));
    return `api/me/games?${query}`;
}

export async function fetchGames() {
    const asked = path(), answer = await request(asked, { token: linkToken() });
    if (asked === path()) shown = answer;
}

/** @param {number[]} wanted */
function turnTo(wanted) {
    pages = wanted;
    fetchGames().then(() => drawGames(author), () => toast(t("offline")));
}

/** @param {string} name @param {string[][]} choices Each a value and its label. */
const filter = (name, choices) => el("label", {}, t(`games.${name}`), el("select", {
    "data-key": name,
    onchange: (event) => {
        chosen[name] = event.target.value;
        turnTo([]);
    },
}, ...[["", t("games.any")], ...choices].map(([value, label]) =>
    el("option", { value, selected: value === chosen[name] }, label))));

/** @param {string} label @param {string | null} text @param {boolean} open */
const textBlock = (label, text, open = false) => text
    && el("details", { open }, el("summary", {}, label), el("pre", { tabindex: 0 }, text));

/** @param {OwnGame} game */
const outcomeText = ({ result, reason }) => `${t(`outcome.${result}`)} · ${t(`reason.${reason}`)}`;

/** @param {number} id */
async function openGame(id) {
    const [own, record] = await Promise.all([
        request(`api/me/games/${id}`, { token: linkToken() }), request(`api/games/${id}`)]);
    const replay = new Replay(), { evidence, errors, dialogue } = own;
    const dialog = openDialog(t("games.against", { opponent: own.opponent }),
        el("div", { class: "own-game" },
            el("div", { class: "stack" }, replay.boardArea, replay.controls),
            el("div", { class: "stack" },
                el("p", {}, `${t(`games.${own.colour}`)} · ${outcomeText(own)}`),
                evidence && el("p", { class: "failure" },
                    [evidence.summary, evidence.ending].filter(Boolean).join("\n")),
                textBlock(t("games.last-lines"), evidence?.dialogue, true),
                textBlock(t("games.errors"), errors, true),
                textBlock(t("games.dialogue"), dialogue),
                !dialogue && el("p", { class: "soft" }, t("games.no-log")))),
        el("div", { class: "buttons" }, button(t("games.close"), () => dialog.close())));
    replay.show(record);
    replay.boardArea.closest("dialog")?.addEventListener("keydown", (event) => replay.press(event));
}

/** @param {OwnGame} game */
const gameRow = (game) => [
    button(game.opponent, () => openGame(game.id).catch(() => toast(t("offline"))),
        { class: "quiet", "data-key": `game ${game.id}` }),
    el("span", { class: game.forfeit && "failure" }, outcomeText(game)), game.version,
    [game.tournament !== author.tournament && game.tournament,
        game.finished_at && momentText(game.finished_at)].filter(Boolean).join(" · "),
];

/** @param {Author} latest */
export function drawGames(latest) {
    author = latest;
    const played = author.versions.filter(({ state }) => ["active", "replaced"].includes(state));
    update(title, t("games.title"));
    update(filters,
        filter("result", OUTCOMES.map((key) => [key, t(`outcome.${key}`)])),
        filter("opponent", author.opponents.map((name) => [name, name])),
        filter("version", played.map(({ version }) => [String(version), String(version)])));
    const columns = ["opponent", "result", "version", "when"]
        .map((key) => ({ title: t(`games.${key}`) }));
    const older = () => turnTo([...pages, shown.games[shown.games.length - 1].id]);
    update(list,
        shown.games.length > 0 ? table(t("games.title"), columns, shown.games.map(gameRow))
            : el("p", { class: "soft" }, t("games.none")),
        el("div", { class: "buttons" },
            pages.length > 0 && button(t("games.newer"), () => turnTo(pages.slice(0, -1)),
                { "data-key": "newer" }),
            shown.more && button(t("games.older"), older, { "data-key": "older" })));
}
