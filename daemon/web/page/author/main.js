// An author's page: he sends versions of his engine, and sees how they fare.
import { byId, el, fill, update } from "../../report/dom.js";
import { linkToken, request, statusOf } from "../common/api.js";
import { showOnline, startHeader } from "../common/header.js";
import { isPending } from "../common/versions.js";
import { loadSentences, loadWords, onLanguage, t } from "../common/words.js";
import { drawGames, fetchGames, gamesSection } from "./games.js";
import { drawSending, sendingSection } from "./sending.js";
import { drawVersions, fetchRatings, versionsSection } from "./versions.js";

/**
 * @typedef {{format: string, rule: string, size: number, opening: string, move_time_ms: number,
 *     game_time_ms: number, memory: number, disk: number}} Terms
 * @typedef {{name: string, tournament: string, state: string, status: string, terms: Terms,
 *     opponents: string[], submissions: import("../common/versions.js").Submissions,
 *     versions: import("../common/versions.js").Version[]}} Author
 */

const BUSY_MS = 1000, IDLE_MS = 5000;
const MIB = 1024 * 1024;

const heading = el("div", { class: "stack" });
const sections = [heading, sendingSection(refresh), versionsSection, gamesSection];
/** @type {Author | null} */
let author = null;
let isShutOut = false, timer = 0;

/** @param {Terms} terms */
const termsText = ({ rule, size, opening, move_time_ms, game_time_ms, memory }) => [
    t(`rule.${rule}`), `${size}×${size}`, t(`opening.${opening}`),
    move_time_ms && t("terms.move", { seconds: move_time_ms / 1000 }),
    game_time_ms && t("terms.game", { seconds: game_time_ms / 1000 }),
    memory && t("terms.memory", { mib: Math.round(memory / MIB) }),
].filter(Boolean).join(" · ");

function draw() {
    const main = byId("main");
    if (!author || isShutOut) {
        fill(main, el("h1", {}, t(isShutOut ? "shut-out" : "loading")));
        return;
    }
    const { name, tournament, state, status, terms } = author;
    document.title = `${name} · ${tournament}`;
    update(heading, el("h1", {}, name),
        el("p", {}, el("a", { href: `./#${new URLSearchParams({ tournament })}` }, tournament), " ",
            el("span", { class: `badge ${state}` }, t(`state.${state}`)), " ",
            status !== "active" && el("span", { class: "badge" }, t(`status.${status}`))),
        el("p", { class: "soft" }, termsText(terms)));
    drawSending(author);
    drawVersions(author.versions);
    drawGames(author);
    if (!heading.isConnected) fill(main, ...sections);
}

async function refresh() {
    try {
        const answer = await request("api/me", { token: linkToken() });
        await loadSentences(answer);
        isShutOut = !answer.versions;
        author = answer;
        if (!isShutOut) await Promise.all([fetchGames(), fetchRatings(answer)]);
        showOnline(true);
    } catch (error) {
        isShutOut = [401, 403].includes(statusOf(error));
        showOnline(isShutOut);
    }
    draw();
    clearTimeout(timer);
    if (isShutOut) return;
    timer = window.setTimeout(refresh, author?.versions.some(isPending) ? BUSY_MS : IDLE_MS);
}

loadWords("author", "common", "game", "watch").then(() => {
    startHeader();
    onLanguage(draw);
    refresh();
});
addEventListener("hashchange", () => location.reload());
