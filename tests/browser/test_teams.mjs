// A team round robin at real boards, from the organiser's page, as players and spectators see it.
import assert from "node:assert/strict";
import test from "node:test";
import { PHONE, scrollsSideways } from "./browser.mjs";
import { choose, confirm, follow, matchOf, openOrganiserPage, press, printed, REFUSED, shows,
    sidesOf } from "./organiser.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("./daemon.mjs").Daemon} Daemon */

const TEAMS = { Huế: ["An", "Bình", "Chi"], "<b>Vinh": ["Dũng", "Em"], "Hà Nội": ["Giang", "Hoa"] };
const ROWS = Object.entries(TEAMS).flatMap(([team, names]) => names.map((it) => `${it}\t${team}`));

/** @param {Daemon} daemon @param {Page} page */
async function setUp(daemon, page) {
    daemon.expectedErrors = [REFUSED];
    await page.getByLabel("Tournament name").fill("cup");
    await page.locator("textarea").fill(["Name\tClub", ...ROWS].join("\n"));
    await page.getByLabel("Each match").selectOption("best_of=1");
    await page.getByRole("radio", { name: "At real boards" }).check();
    await page.getByText("More options").click();
    await page.getByLabel("Teams: boards in each tie").fill("3");
    await page.locator("#preview", { hasText: "<b>Vinh has 2 players, and needs 3" }).waitFor();
    await page.getByLabel("Teams: boards in each tie").fill("2");
    await shows(page.locator("#summary li"),
        ["3 teams", "Round robin", "3 rounds · 6 games", "Caro, 19×19", "At real boards"]);
    await press(page, "Create tournament");
    await shows(page.locator(".players .team h3"), Object.keys(TEAMS));
}

/** @param {Page} page @param {number} match @param {string} winner */
async function enter(page, match, winner) {
    await press(matchOf(page, match), winner ? `${winner} won` : "Draw");
    const nextRound = page.getByRole("button", { name: /^Start round/ });
    await matchOf(page, match).locator(".chip").or(nextRound).first().waitFor();
}

/** @param {Daemon} daemon @param {Page} page @param {Page} phone */
async function checkStandings(daemon, page, phone) {
    await follow(page, "Standings");
    const teams = ".team-standings [aria-label=Teams]";
    await shows(page.locator(`${teams} td strong`), ["Huế", "<b>Vinh", "Hà Nội"]);
    await shows(page.locator(`${teams} td b`), ["3", "1½", "1½"]);

    await page.setViewportSize(PHONE.viewport);
    const tabs = page.locator(".top-bar nav");
    assert.ok(await tabs.evaluate((it) => it.scrollWidth <= it.clientWidth));

    await phone.goto(`${daemon.url}/#tournament=cup`);
    await shows(phone.locator(".pairing.tie"), ["Hà Nội1 – 1Huế", "<b>Vinhbye"]);
    await shows(phone.locator(`${teams} td b`), ["3", "1½", "1½"]);
    assert.equal(await scrollsSideways(phone), false);
}

test("an organiser runs a team round robin", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    await setUp(daemon, page);

    await press(page, "Line-up: Huế");
    await page.locator("dialog").getByLabel("Round").fill("3");
    await page.getByLabel("Board 2").selectOption("Chi");
    await confirm(page);
    await page.locator(".step .primary").click();
    await follow(page, "Pairings");
    await shows(page.locator(".tie h2"), ["<b>Vinh 0 – 0 Hà Nội", "Huế"]);
    assert.deepEqual(await printed(page, ".tie-sheet .half"),
        ["<b>Vinh", "Hà Nội", "● Dũng", "Giang", "Em", "● Hoa", "", ""]);
    await press(page, "Start round 1");
    await enter(page, 1, "Dũng");
    assert.ok(await page.getByRole("button", { name: "Line-up: Hà Nội" }).isDisabled());
    await enter(page, 2, "");

    await page.getByRole("button", { name: "Line-up: Huế" }).click();
    await page.getByLabel("Board 1").selectOption("Bình");
    await page.locator("dialog .primary").click();
    await page.locator("dialog .problem", { hasText: "Bình is named for two boards" }).waitFor();
    await page.getByLabel("Board 2").selectOption("Chi");
    await confirm(page);
    assert.deepEqual(await sidesOf(matchOf(page, 5)), ["Bình", "Dũng"]);
    await press(page, "Start round 2");
    const phone = await daemon.open(daemon.link("An"), PHONE);
    await phone.getByRole("heading", { name: "You are a reserve" }).waitFor();
    await shows(phone.locator(".own-team h2"), ["Huế"]);
    await phone.getByText("Round 2 · against <b>Vinh").waitFor();
    await enter(page, 5, "Bình");
    await enter(page, 6, "Chi");

    await press(page, "Start round 3");
    assert.deepEqual(await sidesOf(matchOf(page, 10)), ["Chi", "Hoa"]);
    await enter(page, 9, "An");
    await choose(matchOf(page, 10), "Forfeit");
    await page.getByRole("radio", { name: "Chi" }).check();
    await confirm(page);
    await page.getByRole("heading", { name: "First place: Huế" }).waitFor();
    await checkStandings(daemon, page, phone);
});
