// A ladder on the spectator's page, while it is played.
import assert from "node:assert/strict";
import test from "node:test";
import { PHONE, scrollsSideways, SPARRING } from "./browser.mjs";
import { startDaemon } from "./daemon.mjs";

const NAMES = ["Alpha", "<b>Bravo", "Chi"];

test("the ladder follows the games, and its chart the names that are chosen", async (context) => {
    const engines = NAMES.map((name) => `[engine ${name}]\ncommand = "${SPARRING}" --level 1\n`);
    const daemon = await startDaemon(context,
        "format = ladder\nladder_games = 4\nsize = 12\n"
        + `[engines]\nreuse = yes\n${engines.join("")}`);
    const page = await daemon.open(`${daemon.url}/#tournament=cup`, PHONE);
    await page.getByText("Finished", { exact: true }).waitFor();
    const names = await page.locator("[data-key=standings] td.name").allTextContents();
    assert.deepEqual(names.sort(), [...NAMES].sort());
    const lines = page.locator(".chart polyline:not([points=''])");
    assert.equal(await lines.count(), 3);
    await page.getByRole("button", { name: "<b>Bravo" }).click();
    assert.equal(await lines.count(), 2);

    daemon.ctl("set", "cup", "ladder_games=12");
    await page.locator("a.pairing[data-key='9']").waitFor();
    assert.equal(await lines.count(), 2);
    assert.equal(await scrollsSideways(page), false);

    daemon.ctl("set", "cup", "ladder_games=16");
    await page.locator("a.pairing[data-key='12']").waitFor();
    assert.equal(await page.locator("a.pairing").count(), 10);
    assert.equal(await page.locator("a.pairing [title^=Board]").count(), 0);
    await page.goto(`${daemon.url}/#tournament=cup&match=1`);
    await page.locator(".scoreboard", { hasText: /\d/ }).waitFor();
    assert.doesNotMatch(await page.locator("h1").innerText(), /Round/);
});
