// An organiser's evening, from a bare `serve` to the published standings, all through the page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { PHONE, scrollsSideways } from "./browser.mjs";
import { Daemon, eventually } from "./daemon.mjs";
import { choose, confirm, follow, matchOf, openOrganiserPage, press, REFUSED, shows, sidesOf }
    from "./organiser.mjs";

/** @typedef {import("playwright-core").Page} Page */

const CUP = "Cúp <i>1/2 & #3?";
/** The strongest first. */
const NAMES = ["<b>x", "=1+1", 'a]b"c', "Nguyễn Văn An", "draw", "Chi", "Dũng", "Em"];

/** @param {Daemon} daemon @param {Page} page */
async function setUpSwiss(daemon, page) {
    const people = page.locator("textarea");
    const rows = NAMES.map((name, i) => `${name}\t${2000 - 50 * i}\tHuế`).join("\n");
    daemon.expectedErrors = [REFUSED]; // the preview's too
    await page.getByLabel("Tournament name").fill(CUP);
    await people.fill(`${rows}\nChi`);
    await page.getByLabel("Each match").selectOption("best_of=1");
    await page.getByRole("radio", { name: "At real boards" }).check();
    await press(page, "Create tournament");
    await page.locator(".problem", { hasText: "Chi" }).waitFor();
    await press(page, "Tiếng Việt");
    await press(page, "English");
    assert.equal(await people.inputValue(), `${rows}\nChi`);
    await people.fill(rows);
    await shows(page.locator("#summary li"),
        ["8 players", "Swiss", "3 rounds · 12 games", "Caro, 19×19", "At real boards"]);
    await press(page, "Create tournament");
    await shows(page.locator(".players strong"), NAMES);
    await shows(page.locator("h1"), [CUP]);
}

/** @param {Page} page @param {number} number @returns The stronger player, then the weaker. */
async function playersByStrength(page, number) {
    await matchOf(page, number).waitFor();
    const sides = await sidesOf(matchOf(page, number));
    return sides.sort((a, b) => NAMES.indexOf(a) - NAMES.indexOf(b));
}

/** The stronger player wins, but the first result is entered wrongly and then corrected.
 * @param {Page} page @param {number} round @param {Map<string, number>} wins */
async function playRound(page, round, wins) {
    await press(page, `Start round ${round}`);
    for (let board = 1; board <= 4; board++) {
        const number = 4 * (round - 1) + board, card = matchOf(page, number);
        const [winner, loser] = await playersByStrength(page, number);
        wins.set(winner, Number(wins.get(winner)) + 1);
        await press(card, `${board === 1 ? loser : winner} won`);
        if (board > 1) continue;
        await card.locator(".chip").click();
        await page.getByRole("radio", { name: `${winner} won` }).check();
        await page.getByLabel("Reason").fill(`<u>misheard ${round}`);
        await confirm(page);
        await card.getByText(`${winner} won the match`).waitFor();
    }
}

/** @param {Page} page @param {Map<string, number>} wins */
async function checkStandings(page, wins) {
    await page.getByRole("heading", { name: "First place: <b>x" }).waitFor();
    await follow(page, "Standings");
    await shows(page.locator("tbody td:nth-child(3)"), ["3", "2", "2", "2", "1", "1", "1", "0"]);
    const names = await page.locator("tbody td:nth-child(2) strong").allTextContents();
    assert.deepEqual(names.map((name) => wins.get(name)), [3, 2, 2, 2, 1, 1, 1, 0]);
    assert.equal(await page.locator("b, i, u").count(), 0);
}

test("a Swiss of eight is set up, played, corrected and published", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    await setUpSwiss(daemon, page);
    await press(page, "Start the tournament");
    const wins = new Map(NAMES.map((name) => [name, 0]));
    for (const round of [1, 2, 3]) await playRound(page, round, wins);
    await checkStandings(page, wins);

    const download = page.waitForEvent("download");
    await page.locator(".step").getByRole("link", { name: "Download the report" }).click();
    assert.match(readFileSync(await (await download).path(), "utf8"), /Nguyễn Văn An/);
    await follow(page, "Standings");
    await press(page, "Tiếng Việt");
    for (const [name, start] of [["Tải báo cáo", '<html lang="vi">'], ["Tải tệp Excel", "^PK"]]) {
        const link = page.locator(".toolbar").getByRole("link", { name });
        assert.match(await link.getAttribute("href") ?? "", /\?lang=vi$/);
        const [file] = await Promise.all([page.waitForEvent("download"), link.click()]);
        assert.match(readFileSync(await file.path(), "utf8"), new RegExp(start));
    }
    await press(page, "English");
    await follow(page, "Corrections");
    await shows(page.locator(".log .soft"), [3, 2, 1].map((n) => `Reason: <u>misheard ${n}`));

    await follow(page, "Set up finals");
    await press(page, "Create tournament");
    await eventually(async () => {
        const names = await page.locator(".players strong").allTextContents();
        assert.deepEqual(names.map((name) => wins.get(name)), [3, 2, 2, 2]);
    });
});

/** @param {Daemon} daemon @param {Page} page */
async function checkLinks(daemon, page) {
    const lasting = (/** @type {string} */ name) => daemon.ctl("link", name).trim().split("\t")[1];
    const old = [daemon.link("An"), lasting("An")];
    await choose(page.locator(".players li").first(), "Replace the link");
    await page.locator("dialog .primary").click();
    await page.locator("dialog .qr").waitFor();
    assert.ok(!old.includes(daemon.link("An")) && !old.includes(lasting("An")));
    await shows(page.locator("dialog code"), [lasting("An")]);
    await press(page, "Close");
    await eventually(async () => {
        await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
        assert.deepEqual(await page.locator(".link-card .address").allTextContents(),
            [...["An", "Bình", "Chi"].map(lasting), `${daemon.url}/`]);
    });
}

/** A half-filled dialog outlasts news and a restart, and a refusal. @param {Daemon} daemon
 * @param {Page} page */
async function enterScoreThroughRestart(daemon, page) {
    await choose(matchOf(page, 1), "Enter the match score");
    await page.locator("dialog").getByLabel("An won").fill("9");
    await page.getByLabel("Reason").fill("half typed");
    daemon.expectedErrors = [/ERR_/, REFUSED];
    await daemon.kill();
    await page.getByText("No connection").waitFor();
    await daemon.start();
    daemon.ctl("game", "cup", "1", "An");
    await matchOf(page, 1).locator(".chip").waitFor();
    await page.keyboard.type(" on");
    await press(page, "Save");
    await page.locator("dialog .problem", { hasText: "Not done:" }).waitFor();
    assert.equal(await page.getByLabel("Reason").inputValue(), "half typed on");
    await page.locator("dialog").getByLabel("An won").fill("5");
    await confirm(page);
}

test("a match on phones is checked in, followed, and ruled on", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    daemon.ctl("create", "cup", "An\nBình\nChi", "format=swiss", "rounds=1", "check_in=yes");
    await follow(page, "cup");
    await checkLinks(daemon, page);
    for (const name of ["An", "Bình"]) await page.getByLabel(`Here: ${name}`).check();
    await page.getByText("Checked in: 2 of 3").waitFor();
    await press(page, "Start the tournament");
    await page.locator("dialog").getByText("Chi", { exact: true }).waitFor();
    await confirm(page);

    const card = matchOf(page, 1);
    await card.getByText(/Not ready yet: (An, Bình|Bình, An)/).waitFor();
    await enterScoreThroughRestart(daemon, page);
    await follow(page, "Pairings");
    await card.getByText("An won the match").waitFor();
    await choose(card, "Reopen the match");
    await confirm(page);
    await choose(card, "Forfeit");
    await page.getByRole("radio", { name: "An", exact: true }).check();
    await confirm(page);
    await page.getByRole("heading", { name: "First place: Bình" }).waitFor();

    await page.setViewportSize(PHONE.viewport);
    for (const tab of ["Players", "Pairings", "Standings", "Corrections"]) {
        await follow(page, tab);
        assert.equal(await scrollsSideways(page), false, tab);
    }
    await page.goto(`${daemon.url}/organise#wrong`);
    await page.getByRole("heading", { name: "This page needs the organiser's link" }).waitFor();
});

/** @param {Daemon} daemon @param {string} name */
function sayReady(daemon, name) {
    const headers = { Authorization: `Bearer ${daemon.link(name).split("#")[1]}` };
    return eventually(async () => {
        const { game } = await (await fetch(`${daemon.url}/api/me`, { headers })).json();
        const body = JSON.stringify({ action: "ready", game: game.id });
        assert.ok((await fetch(`${daemon.url}/api/me`, { method: "POST", headers, body })).ok);
    });
}

test("an absence, a game and a forfeit are taken back, whatever the names", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    daemon.ctl("create", "cup", "second\nboth", "best_of=1", "ready_time=100ms");
    daemon.ctl("start", "cup");
    await sayReady(daemon, "second");
    await follow(page, "cup");
    await follow(page, "Pairings");
    const card = matchOf(page, 1);
    await card.getByText("second won the match").waitFor();
    daemon.expectedErrors = [/ERR_/];
    await daemon.kill(); // no deadline runs after a restart until somebody is ready
    await daemon.start();
    await choose(card, "Reopen the match");
    await confirm(page);

    await page.setViewportSize({ width: 1280, height: 640 });
    await choose(card, "Enter a game with its moves");
    await page.locator("dialog textarea").fill("a1 a9 b1 b9 c1 c9 d1 d9 e1");
    const save = await page.locator("dialog .primary").boundingBox();
    assert.ok(save && save.y + save.height < 640, "Save is in sight on a small laptop");
    await confirm(page);
    await card.getByText("second won the match").waitFor();
    await card.locator(".chip").click();
    await page.getByRole("radio", { name: "No result" }).check();
    await page.getByLabel("Reason").fill("another board's sheet");
    await confirm(page);
    assert.deepEqual(daemon.records(), []);

    await choose(card, "Forfeit");
    await page.getByRole("radio", { name: "both", exact: true }).check();
    await confirm(page);
    await card.getByText("both forfeited", { exact: true }).waitFor();
});

test("renju brings its own board, unless a size was typed", async (context) => {
    const { page } = await openOrganiserPage(context);
    const size = page.getByLabel("Board size"), rule = page.locator("[name=rule]");
    await rule.selectOption("renju");
    assert.equal(await size.inputValue(), "15");
    await rule.selectOption("caro");
    assert.equal(await size.inputValue(), "19");
    await size.fill("17");
    await rule.selectOption("renju");
    assert.equal(await size.inputValue(), "17");
});

test("the current tournament stays in sight among many", async (context) => {
    const daemon = new Daemon(context);
    await daemon.start();
    for (let i = 1; i <= 12; i++)
        daemon.ctl("create", `name=Friday evening ${i}`, "people=An\nBinh");
    const link = daemon.ctl("link").trim().replace("#", "?t=Friday+evening+1#");
    const page = await daemon.open(link, PHONE);
    const isInSight = () => page.locator(".top-bar [aria-current]").evaluate((chip) => {
        const { x, y, width, height } = chip.getBoundingClientRect();
        return chip.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    assert.ok(await isInSight());
    await page.setViewportSize({ width: 844, height: 390 });
    await eventually(async () => assert.ok(await isInSight()));
});
