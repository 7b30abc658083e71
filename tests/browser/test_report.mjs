// The HTML report of a tournament that was really played, as a reader uses it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import {
    DESKTOP, PHONE, SPARRING, gomokud, scrollsSideways, startBrowser, temporaryFolder,
} from "./browser.mjs";

/** @typedef {import("./browser.mjs").Page} Page */
/** @typedef {{match: number, game: number, moves: string[], reason: string}} Played */

const NAMES = ["=1+1", "<b>x", "a]b\"c", "</script>", "Nguyễn | 五子棋"];

/** @param {import("./browser.mjs").TestContext} t @param {string} settings */
function play(t, settings) {
    const folder = temporaryFolder(t), path = join(folder, "report.html");
    const engines = NAMES.map((name) => `[engine ${name}]\ncommand = "${SPARRING}" --level 1\n`);
    writeFileSync(join(folder, "cup.ini"),
        `[tournament]\nname = <i>cup\nseed = 1\n${settings}\n${engines.join("")}`);
    /** @type {Played[]} */
    const games = gomokud(folder, "run", "cup.ini", "--json").trim().split("\n")
        .map((line) => JSON.parse(line));
    writeFileSync(path, gomokud(folder, "report", "--format", "html"));
    return { url: pathToFileURL(path).href, games };
}

/** @param {Page} page */
const stones = (page) => page.locator(".board-stone").evaluateAll(
    (nodes) => nodes.map((node) => node.getAttribute("data-point")));

/** The points under it, on the default board of 19. @param {Page} page */
const winningLine = (page) => page.locator(".board-win").evaluateAll((lines) =>
    lines.flatMap((line) => {
        const [x1, y1, x2, y2] = ["x1", "y1", "x2", "y2"].map((n) => Number(line.getAttribute(n)));
        const length = Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1)) + 1;
        return Array.from({ length }, (_, i) =>
            String.fromCharCode(97 + x1 + i * Math.sign(x2 - x1)) +
            (19 - y1 - i * Math.sign(y2 - y1)));
    }));

/** @param {Page} page @param {Played} game */
const shown = (page, { match, game }) =>
    page.locator(`.viewer a[href="#m${match}g${game}"]`).waitFor();

test("a round robin", async (t) => {
    const { url, games } = play(t, "format = round-robin\ngames = 2");
    const open = await startBrowser(t);

    await t.test("shows its tables without JavaScript, with names as text", async () => {
        const page = await open(url, { ...DESKTOP, javaScriptEnabled: false });
        assert.equal(await page.title(), "<i>cup");
        for (const section of ["#standings", "#crosstable", "#ratings"]) {
            const names = await page.locator(`${section} tbody .name`).allTextContents();
            assert.deepEqual(names.sort(), [...NAMES].sort());
        }
        assert.equal(await page.locator(".cross a").count(), 20);
        assert.equal(await page.locator(".plot circle").count(), 5);
    });

    await t.test("has a link to every game, with the stones that were played", async () => {
        const page = await open(url);
        for (const game of games) {
            await page.goto(`${url}#m${game.match}g${game.game}`);
            await shown(page, game);
            assert.deepEqual(await stones(page), game.moves);
            const line = await winningLine(page), parity = (game.moves.length - 1) % 2;
            assert.equal(line.length >= 5, game.reason === "five");
            assert.ok(line.every((point) => game.moves.indexOf(point) % 2 === parity));
        }
    });

    await t.test("replays a game by keys and buttons", async () => {
        const page = await open(url), game = games[1];
        await page.locator(`.chips a[href="#m${game.match}g${game.game}"]`).click();
        await shown(page, game);
        for (const key of ["Home", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
        await page.getByRole("button", { name: "Next move" }).click();
        await page.getByLabel("Numbers").check();
        assert.deepEqual(await stones(page), game.moves.slice(0, 3));
        assert.deepEqual(await page.locator(".board-number").allTextContents(), ["1", "2", "3"]);
        assert.equal(await page.locator(".board-last").getAttribute("data-point"), game.moves[2]);
        assert.equal(await page.locator(".board.marks").count(), 1);
        assert.equal(await page.locator(".board-win").count(), 0);
    });
});

test("matches are paged and filtered on a phone", async (t) => {
    const { url } = play(t, "format = round-robin\ngames = 1");
    const page = await (await startBrowser(t))(url, PHONE);
    await page.getByRole("button", { name: "Later matches" }).click();
    assert.match(await page.locator(".match").first().innerText(), /match 9\b/);
    await page.getByLabel("Player", { exact: true }).selectOption({ label: "</script>" });
    assert.equal(await page.locator(".match", { hasText: "</script>" }).count(), 5);
    assert.equal(await page.locator(".match").count(), 5);
    assert.equal(await scrollsSideways(page), false);
});

test("a Swiss is shown round by round", async (t) => {
    const { url } = play(t, "format = swiss\nrounds = 3\nbest_of = 1");
    const page = await (await startBrowser(t))(url);
    const rows = await page.locator(".cross tbody tr").evaluateAll((nodes) =>
        nodes.map((row) => [...row.children].slice(2, -1).map((cell) => cell.textContent ?? "")));
    assert.equal(rows.flat().filter((cell) => cell === "bye").length, 3);
    /** @type {Record<string, string>} */
    const opposite = { W: "L", L: "W", D: "D" };
    rows.forEach((cells, place) => cells.forEach((cell, round) => {
        const [result, opponent] = cell.split(" ");
        if (cell !== "bye")
            assert.equal(rows[Number(opponent) - 1][round], `${opposite[result]} ${place + 1}`);
    }));
});

test("a knockout draws each winner in the place that its match feeds", async (t) => {
    const { url } = play(t, "format = knockout\nbest_of = 1\nrule = standard\nsize = 15");
    const page = await (await startBrowser(t))(url);
    const rounds = await page.locator(".round").all();
    assert.equal(rounds.length, 3);
    for (let i = 1; i < rounds.length; i++)
        assert.deepEqual(await rounds[i].locator(".pairing > span > span").allTextContents(),
            await rounds[i - 1].locator(".won > span").allTextContents());
    assert.equal(await page.locator(".board:not(.marks)").count(), 1);
});

test("a game's scores are drawn, with Black's advantage upwards", async (t) => {
    const { url, games } = play(t, "format = round-robin\ngames = 1");
    const open = await startBrowser(t);
    const page = await open(url), game = games.find(({ reason }) => reason === "five");
    assert.ok(game);
    await page.goto(`${url}#m${game.match}g${game.game}`);
    await shown(page, game);
    const { length } = game.moves, winner = length % 2 ? "black" : "white";
    const points = (await page.locator(`.score-line.${winner}`).getAttribute("points")) ?? "";
    assert.equal(points.split(" ").pop(), `${length},${length % 2 ? "-" : ""}1.000`);
    assert.match(await page.locator(`.score-key.${winner}`).innerText(), /M1$/);
    await page.locator(".score-graph svg").click({ position: { x: 1, y: 20 } });
    assert.deepEqual(await stones(page), []);
});
