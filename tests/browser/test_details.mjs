// A school's list with its categories, and score sheets that are clicked in.
import assert from "node:assert/strict";
import test from "node:test";
import { PHONE, scrollsSideways } from "./browser.mjs";
import { eventually } from "./daemon.mjs";
import { choose, confirm, follow, matchOf, openOrganiserPage, press, printed, REFUSED, shows }
    from "./organiser.mjs";

/** @typedef {import("playwright-core").Page} Page */

const PUPILS = ["Name\tClass\tGender\tCategory\tPhone", "An\t7A\tM\tU12\t0912345678",
    "Bình\t7B, east\tF\tU12\t0987654321"].join("\n");

/** Presses points of the dialog's 15×15 board. @param {Page} page @param {string} names */
async function pressPoints(page, names) {
    const board = page.locator("dialog svg.board");
    for (const name of names.split(" ")) {
        const position = await board.evaluate((svg, [x, y]) => {
            const matrix = /** @type {SVGSVGElement} */ (svg).getScreenCTM() ?? undefined;
            const at = new DOMPoint(x, y).matrixTransform(matrix);
            const box = svg.getBoundingClientRect();
            return { x: at.x - box.x, y: at.y - box.y };
        }, [name.charCodeAt(0) - 97, 15 - Number(name.slice(1))]);
        await board.click({ position });
    }
}

test("a list's categories are ranked, and its phone numbers are not kept", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    const kept = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    await page.locator("[name=name]").fill("cup");
    await page.locator("[name=people]").fill(PUPILS);
    assert.doesNotMatch(await kept(), /0912345678/);
    await shows(page.locator("#preview th"), ["#", "Player", "Rating", "Club", "Sex", "Category"]);
    assert.doesNotMatch(await kept(), /0912345678/);
    await page.reload();
    await shows(page.locator("#preview tbody tr"), ["1An7AMaleU12", "2Bình7B, eastFemaleU12"]);

    assert.equal(await page.getByLabel("Arbiter", { exact: true }).isVisible(), false);
    await page.getByText("More options").click();
    await page.getByLabel("First day").fill("2026-12-25");
    await page.getByLabel("Place", { exact: true }).fill("Huế");
    await page.getByLabel("Club standings").fill("2");
    await page.getByRole("radio", { name: /real boards/i }).check();
    await page.locator("[data-key=create]").click();
    await follow(page, "Players");
    await choose(page.locator(".players li", { hasText: "Bình" }), "Change rating");
    await page.locator("dialog").getByLabel("Category").fill("U8");
    await confirm(page);
    daemon.ctl("start", "cup");
    daemon.ctl("score", "cup", "1", "0", "5");
    await follow(page, "Standings");
    const titles = ["U8", "U12", "Female", "Male", "Clubs"];
    await shows(page.locator("#screen .ranking h3"), titles);
    assert.deepEqual(await printed(page, ".ranking h3"), titles);

    const spectator = await daemon.open(new URL("/#tournament=cup", page.url()).href, PHONE);
    await shows(spectator.locator(".ranking").last().locator("tbody tr"),
        ["17B, eastBình1", "27AAn0"]);
    await spectator.getByText("December 25, 2026 · Huế").waitFor();
    assert.equal(await scrollsSideways(spectator), false);
});

test("a latecomer is added with his category, and a bad date loses nothing", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    daemon.expectedErrors = [REFUSED];
    daemon.ctl("create", "cup", "An\nBình\nChi", "on_paper=yes", "format=round-robin");
    await follow(page, "cup");
    await page.setViewportSize(PHONE.viewport);
    await follow(page, "Players");
    await press(page, "Add a player");
    const dialog = page.locator("dialog");
    await dialog.locator("[name=player]").fill("Dung");
    assert.equal(await dialog.getByLabel("Category").isVisible(), false);
    await dialog.getByText("More options").click();
    await dialog.getByLabel("Category").fill("U12");
    await dialog.getByLabel("Sex").selectOption("F");
    await dialog.getByLabel("Born").fill("last spring");
    await press(dialog, "Add");
    await dialog.locator(".problem", { hasText: "last spring" }).waitFor();
    assert.equal(await scrollsSideways(page), false);
    await dialog.getByLabel("Born").fill("2014");
    await confirm(page);
    await choose(page.locator(".players li", { hasText: "Dung" }), "Change rating");
    assert.equal(await dialog.getByLabel("Category").inputValue(), "U12");
    assert.equal(await dialog.getByLabel("Sex").inputValue(), "F");
});

test("a score sheet is clicked in with its swap and its offered fifths", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    daemon.expectedErrors = [REFUSED];
    daemon.ctl("create", "cup", "An\nBình", "on_paper=yes", "rule=renju", "size=15", "opening=rif");
    daemon.ctl("start", "cup");
    await follow(page, "cup");
    await page.setViewportSize(PHONE.viewport);
    const dialog = page.locator("dialog"), text = dialog.locator("textarea");
    await choose(matchOf(page, 1), "Enter a game with its moves");
    assert.ok(await dialog.getByRole("button", { name: "Swap", exact: true }).isDisabled());
    assert.ok(await dialog.locator(".board").getAttribute("aria-label"));
    await pressPoints(page, "h8 h9 i8");
    await press(dialog, "Swap");
    assert.equal(await dialog.locator("[name=black]").inputValue(), "second");
    await pressPoints(page, "a1");
    await press(dialog, "Offered fifths");
    await pressPoints(page, "j8 g7 g6 g7");
    await dialog.locator(".primary").click();
    await dialog.getByText("2 fifth moves must be offered, not 3").waitFor();
    await press(dialog, "Take back");
    await press(dialog, "Take back");
    await pressPoints(page, "j8 a3 k8 a5 l8");
    const sheet = "h8 h9 i8 swap a1 (j8 g7) j8 a3 k8 a5 l8";
    assert.equal(await text.inputValue(), sheet);
    assert.equal(await scrollsSideways(page), false);
    await confirm(page);
    const [{ opening, opener, black, result }] = daemon.records();
    assert.deepEqual([opening, opener, black, result], ["rif", "An", "Bình", "1-0"]);

    daemon.ctl("game", "cup", "1", "An");
    await shows(matchOf(page, 1).locator(".chip"), ["0–1", "1–0"]);
    /** @param {number} game */
    const openSheet = async (game) => {
        await choose(matchOf(page, 1), "Add or correct a game's moves");
        await page.locator(".menu").getByRole("button", { name: `Game ${game}:` }).click();
        await text.waitFor();
    };
    await openSheet(1);
    assert.equal(await text.inputValue(), sheet);
    await press(dialog, "Cancel");
    await openSheet(2);
    await text.fill(sheet);
    await confirm(page);
    await eventually(async () => assert.equal(daemon.records()[1].black, "An"));
    await shows(matchOf(page, 1).locator(".chip"), ["0–1", "1–0"]);
});
