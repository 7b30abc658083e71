// Groups at real boards, a play-off and the finals, all through the organiser's page.
import assert from "node:assert/strict";
import test from "node:test";
import { PHONE, scrollsSideways } from "./browser.mjs";
import { eventually } from "./daemon.mjs";
import { confirm, follow, openOrganiserPage, press, printed, shows } from "./organiser.mjs";

/** The strongest first, but Dũng and Em draw. */
const NAMES = ["An", "Bình", "<b>Chi", "Dũng", "Em", "Giang"];

/** @param {import("./daemon.mjs").Daemon} daemon */
function playGroups(daemon) {
    const { rounds } = JSON.parse(daemon.ctl("--json", "status", "cup"));
    for (const { match, players, bye } of rounds.flatMap((/** @type {any} */ it) => it.matches)) {
        const best = NAMES.find((name) => players.includes(name)) ?? "";
        const isDrawn = players.includes("Dũng") && players.includes("Em");
        if (!bye) daemon.ctl("game", "cup", String(match), isDrawn ? "draw" : best);
    }
}

test("groups, a play-off, and finals that inherit", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    await page.getByLabel("Tournament name").fill("cup");
    await page.locator("textarea").fill(NAMES.join("\n"));
    await page.locator("[name=rule]").selectOption("renju");
    await page.getByLabel("Each match").selectOption("best_of=1");
    await page.getByRole("radio", { name: "At real boards" }).check();
    await page.locator("[name=rounds_by_hand]").uncheck();
    assert.equal(await page.getByLabel("Number of groups").isVisible(), false);
    await page.getByText("More options").click();
    await page.getByLabel("Number of groups").fill("2");
    await page.getByLabel("Places in the finals").fill("4");
    await page.locator("#summary li", { hasText: "3 rounds · 6 games" }).waitFor();
    await press(page, "Create tournament");
    await shows(page.locator(".players .hint"), [..."ABBAAB"].map((group) => `Group ${group}`));
    await page.locator("[data-key=next]").click();
    await page.getByText("Board 2 · Group B").waitFor();

    playGroups(daemon);
    await page.getByText("Level for the last place: Dũng, Em.").waitFor();
    await follow(page, "Standings");
    await shows(page.locator("main .group h3"), ["Group A", "Group B"]);
    assert.deepEqual(await printed(page, "td.rank"), [..."122123"]);
    await page.locator("[data-key=next]").click();
    await page.getByLabel("Place 1 in the play-off").selectOption("Em");
    await confirm(page);
    await follow(page, "Go to the finals");
    await shows(page.locator(".players strong"), ["An", "Bình", "<b>Chi", "Em"]);
    await page.getByText("Seed 4 · from group A").waitFor();
    await page.getByText("Knockout · 4 players · Renju, 15×15").waitFor();

    const watch = await daemon.open(`${daemon.url}/#tournament=cup`, PHONE);
    await shows(watch.locator(".groups .badge"), Array(4).fill("In the finals"));
    assert.equal(await scrollsSideways(watch), false);
    await follow(watch, "The finals: cup finals");
    await watch.getByRole("link", { name: "Qualified in: cup" }).waitFor();

    await watch.close();
    await page.goto(daemon.ctl("link").trim().replace("#", "?t=cup#"));
    daemon.ctl("delete", "cup finals");
    daemon.ctl("set", "cup", "finals.qualifiers=none");
    await follow(page, "Set up finals");
    await page.locator("#summary li", { hasText: "Renju, 15×15" }).waitFor();
    await press(page, "Create tournament");
    await eventually(async () => {
        const { settings } = JSON.parse(daemon.ctl("--json", "status", "cup finals"));
        assert.deepEqual([settings.format, settings.rule, settings.on_paper, settings.best_of],
            ["knockout", "renju", "yes", "1"]);
    });
});
