// The organiser makes mistakes, and puts each right on the page.
import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP, PHONE, scrollsSideways } from "./browser.mjs";
import { Daemon, eventually } from "./daemon.mjs";
import { choose, confirm, follow, matchOf, openOrganiserPage, press, printed, REFUSED, saveAndRead,
    shows, sidesOf } from "./organiser.mjs";

/** @typedef {import("playwright-core").Page} Page */

const FOUR = "An\nBình\nChi\nDũng", EIGHT = `${FOUR}\nEm\nGiang\nHoa\nKhoa`;

/** @param {Daemon} daemon @param {string} name */
const statusOf = (daemon, name = "cup") => JSON.parse(daemon.ctl("--json", "status", name));

/** @param {Daemon} daemon @param {number} round @returns {string[][]} */
const pairsOf = (daemon, round) =>
    statusOf(daemon).rounds[round - 1].matches.map((/** @type {any} */ it) => it.players);

/** @param {Page} page @param {string} name */
const playerOf = (page, name) => page.locator(".players li", { hasText: name });

/** @param {Daemon} daemon @param {Page} page @param {string} people @param {string[]} settings */
async function begin(daemon, page, people, ...settings) {
    daemon.expectedErrors = [REFUSED];
    daemon.ctl("create", "cup", people, "on_paper=yes", ...settings);
    daemon.ctl("start", "cup");
    await follow(page, "cup");
    await page.locator(".match").first().waitFor();
}

/** @param {Page} page @param {number} match @param {string} winner Of its first game. */
async function beginCorrection(page, match, winner) {
    await matchOf(page, match).locator(".chip").first().click();
    await page.getByRole("radio", { name: `${winner} won` }).check();
    await page.getByLabel("Reason").fill("misheard");
}

/** @param {Daemon} daemon @param {Page} page */
async function createFromFile(daemon, page) {
    const rows = "Autumn cup\nName,Rating\nAnn,1900\nBình,1800\nChi,\nDũng,\nOops,\n";
    await page.locator("[type=file]")
        .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer: Buffer.from(rows) });
    await shows(page.locator("#preview td:nth-child(2)"), ["Ann", "Bình", "Chi", "Dũng", "Oops"]);
    await page.locator("#preview li", { hasText: /^Line 1: .*Autumn cup/ }).waitFor();
    await page.getByRole("radio", { name: /^Swiss/ }).check();
    await page.getByLabel("Number of rounds").fill("9");
    await page.locator("#rounds-warning li").waitFor();
    await page.getByLabel("Number of rounds").fill("2");
    await page.getByLabel("Tournament name").fill("cpu");
    await page.keyboard.press("Enter");
    await page.reload();
    await page.getByText("5 players will be entered").waitFor();
    assert.deepEqual(JSON.parse(daemon.ctl("--json", "status")).tournaments, []);
    await press(page, "Create tournament");
    await shows(page.locator("h1"), ["cpu"]);
}

/** @param {Daemon} daemon @param {Page} page */
async function mendNamesAndClock(daemon, page) {
    await choose(playerOf(page, "Ann"), "Rename");
    await page.getByLabel("New name").fill("An");
    await confirm(page);
    await choose(playerOf(page, "Oops"), "Remove");
    await confirm(page);
    await shows(page.locator(".players strong"), FOUR.split("\n"));

    await follow(page, "Settings");
    assert.equal(await page.getByLabel("Number of rounds").inputValue(), "2");
    await page.getByLabel("Tournament name").fill("cup");
    await page.locator("[name=clock]").selectOption({ label: "5 min + 3 s a move" });
    await page.getByLabel("Each match").selectOption("games=2");
    await press(page, "Save the changes");
    await shows(page.locator("h1"), ["cup"]);
    await shows(page.locator("#changes li"), ["None. These are the settings in force."]);
    const { game_time, increment, move_time = "none", games } = statusOf(daemon).settings;
    assert.deepEqual([game_time, increment, move_time, games], ["5m", "3s", "none", "2"]);
    daemon.ctl("create", "newer", FOUR, "format=swiss");
    daemon.ctl("set", "cup", "name=other");
    await shows(page.locator("h1"), ["other"]);
    await press(page, "Undo");
    await confirm(page);
    await shows(page.locator("h1"), ["cup"]);
    daemon.ctl("delete", "newer");
}

test("a list is previewed, and a tournament is mended, finished and deleted", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    daemon.expectedErrors = [REFUSED];
    await createFromFile(daemon, page);
    await mendNamesAndClock(daemon, page);
    await press(page, "Print the cards");
    await page.locator("dialog .notice", { hasText: "127.0.0.1" }).waitFor();
    await page.keyboard.press("Escape");
    assert.equal((await printed(page, ".link-card .notice")).length, 5);

    daemon.ctl("start", "cup");
    daemon.ctl("start-round", "cup");
    daemon.ctl("game", "cup", "1", "first");
    await follow(page, "Settings");
    await page.locator("[name=format]:disabled").first().waitFor();
    await page.getByLabel("Each match").selectOption("best_of=9");
    await press(page, "Save the changes");
    await page.getByRole("heading", { name: "Change this in mid-tournament?" }).waitFor();
    await confirm(page);
    await eventually(() => assert.equal(statusOf(daemon).settings.games ?? "none", "none"));

    await press(page, "Finish the tournament");
    await confirm(page);
    await page.locator(".badge.finished").waitFor();
    await follow(page, "Settings");
    await press(page, "Delete the tournament");
    await confirm(page);
    await shows(page.locator("h1"), ["New tournament"]);
    assert.equal(await page.getByLabel("Tournament name").inputValue(), "");
    assert.deepEqual(JSON.parse(daemon.ctl("--json", "status")).tournaments, []);
});

test("a correction says what follows, and is undone", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    await begin(daemon, page, "An\nBình", "best_of=3");
    await follow(page, "Pairings");
    const card = matchOf(page, 1), chips = card.locator(".chip");
    await card.waitFor();
    // The page's time stands still between the two clicks, however slow this machine is.
    await page.clock.pauseAt(Date.now() + 60_000);
    await card.getByRole("button", { name: "An won" }).dblclick({ delay: 100 });
    await page.clock.resume();
    await shows(chips, ["1–0"]);
    await press(card, "Bình won");
    await shows(chips, ["1–0", "0–1"]);
    await press(card, "Bình won");
    await shows(chips, ["1–0", "0–1", "0–1"]);

    await chips.nth(1).click();
    await page.getByRole("radio", { name: "An won" }).check();
    await page.getByLabel("Reason").fill("misheard");
    await saveAndRead(page, /Game 3 .*no longer count/i);
    await page.keyboard.press("Escape");
    assert.equal(daemon.records().length, 3);
    await saveAndRead(page, /no longer count/);
    await confirm(page);
    await follow(page, "Corrections");
    await page.getByText("0–1 (Bình won) → 1–0 (An won)").waitFor(); // though Bình had Black
    await page.getByText("0–1 (Bình won) → void").waitFor();
    assert.match(daemon.ctl("status", "cup"), /0-1 recorded +1-0 organiser/);

    await press(page, "Undo");
    await confirm(page);
    await follow(page, "Pairings");
    await shows(chips, ["1–0", "0–1", "0–1"]);
    await choose(card, "Add or correct a game's moves");
    await page.getByRole("button", { name: /^Game 1:/ }).last().click();
    await page.locator("dialog textarea").fill("a1 a9 b1 b9 c1 c9 d1 d9 e1");
    await confirm(page);
    assert.equal(daemon.records().find(({ game }) => game === 1).moves.length, 9);
});

test("a round that started by itself keeps its pairings, unless he says so", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    /** @type {unknown[]} */
    const roundsAsked = [];
    page.on("request", (request) => {
        const { command, tournament, round } = request.postDataJSON() ?? {};
        if (command === "status" && tournament) roundsAsked.push(round);
    });
    await begin(daemon, page, EIGHT, "format=swiss", "best_of=1");
    for (const match of ["1", "2", "3", "4"]) daemon.ctl("game", "cup", match, "first");
    await shows(matchOf(page, 6).locator("h3"), ["Board 2 · Match 6 · 1 game"]);
    assert.deepEqual(await printed(page, "td:first-child"), ["1", "2", "3", "4"]);
    const paired = pairsOf(daemon, 2), [first, second] = pairsOf(daemon, 1);
    await follow(page, "Round 1");
    await beginCorrection(page, 1, first[1]);
    await saveAndRead(page, first[1]);
    await confirm(page);
    assert.deepEqual(pairsOf(daemon, 2), paired);
    await beginCorrection(page, 2, second[1]);
    await saveAndRead(page, second[1]);
    await page.getByRole("radio", { name: "Pair round 2 again" }).check();
    await confirm(page);
    await eventually(() => assert.notDeepEqual(pairsOf(daemon, 2), paired));
    assert.deepEqual([...new Set(roundsAsked)], [1, 2]);
});

test("a round that waits takes a round off, and a stale dialog scores nothing", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    await begin(daemon, page, EIGHT, "format=swiss", "best_of=1", "rounds_by_hand=yes");
    await follow(page, "Players");
    await choose(playerOf(page, "Khoa"), "Give a round off");
    await saveAndRead(page, /Round 1 .*paired again/i);
    await confirm(page);
    await follow(page, "Pairings");
    await shows(page.locator(".match:has-text('Asked for this round off') strong"), ["Khoa"]);

    const [leaving] = await sidesOf(matchOf(page, 1));
    await choose(matchOf(page, 1), "Enter the match score");
    await page.locator("dialog [name=first]").fill("1");
    daemon.ctl("swap", "cup", leaving, pairsOf(daemon, 1)[1][0]);
    daemon.ctl("start-round", "cup");
    await press(page, "Save");
    await page.locator("dialog .problem", { hasText: "Not done:" }).waitFor();
    assert.equal(statusOf(daemon).has_results, false);
});

test("a knockout is drawn as a bracket, on the screen and on paper", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    await begin(daemon, page, `${FOUR}\nEm`, "format=knockout", "best_of=1", "third_place=yes");
    daemon.ctl("game", "cup", "2", "Em");
    await matchOf(page, 5).getByText("Semi-final").waitFor();
    daemon.ctl("game", "cup", "5", "Em");
    await follow(page, "Bracket");
    const stages = ["Quarter-final", "Semi-final", "Final", "Third place"];
    await shows(page.locator("main .bracket h3"), stages);
    await shows(page.locator("main .bracket-round:last-child .bracket-line > :first-child"),
        ["Em", "Winner of match 6", "An", "Loser of match 6"]);
    assert.deepEqual(await printed(page, ".bracket h3"), stages);
    await page.setViewportSize(PHONE.viewport);
    assert.equal(await scrollsSideways(page), false);
});

test("a backup that fails is shown on the page", async (context) => {
    const daemon = new Daemon(context);
    await daemon.start("--backup-every", "20ms", "--backup-folder", "stick/backups");
    const page = await daemon.open(daemon.ctl("link").trim(), DESKTOP);
    daemon.ctl("create", "cup", FOUR, "format=swiss");
    await page.getByRole("alert").getByText("automatic backup failed").waitFor();
});
