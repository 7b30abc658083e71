// An author's page, and what the organiser's shows of authors.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { PHONE, scrollsSideways, SPARRING } from "./browser.mjs";
import { Daemon } from "./daemon.mjs";
import { choose, confirm, follow, press, shows } from "./organiser.mjs";

const COURSE = `[tournament]
format = ladder
ladder_games = 2
submissions = yes
rule = freestyle
size = 9
opening = standard
games = 2
move_time = 1m
[engine <b>Team]
[engine Idle]
[engine House]
command = "${SPARRING}" --level 1
`;

/** @param {import("playwright-core").Page} page @param {string | Buffer} content */
const pick = (page, content) => page.locator("input[type=file]")
    .setInputFiles({ name: "main.py", mimeType: "text/plain", buffer: Buffer.from(content) });

test("an author sends versions and reads his games, and the organiser helps", async (context) => {
    const daemon = new Daemon(context, COURSE);
    await daemon.start();
    const page = await daemon.open(daemon.link("<b>Team"), PHONE);
    await shows(page.locator("h1"), ["<b>Team"]);
    const [file] = await Promise.all([page.waitForEvent("download"), follow(page, "starter.py")]);
    const starter = readFileSync(await file.path(), "utf8");

    await pick(page, "print('<i>oops");
    await page.locator(".versions pre", { hasText: "SyntaxError" }).waitFor();
    const talker = starter.replace("    free = [", "    print('<i>thinking', file=sys.stderr)\n$&");
    await pick(page, `${talker}\n#${"x".repeat(5 << 20)}`);
    await shows(page.locator(".versions .badge"), ["Active", "Failed"]);
    await page.getByText("Send it from a terminal").click();
    assert.match(await page.locator("pre.line").first().innerText(),
        /^curl -H "Authorization: Bearer [\w-]+" --data-binary @engine.zip http.*\/submissions$/);
    assert.equal(await scrollsSideways(page), false);

    const organiser = await daemon.open(daemon.ctl("link").trim(), PHONE);
    await follow(organiser, "cup");
    await follow(organiser, "Players");
    await organiser.getByText("1 author has nothing active").waitFor();
    await press(organiser, "Add an author");
    await organiser.locator("dialog [name=player]").fill("Late");
    await confirm(organiser);
    const late = organiser.locator(".players li", { hasText: "Late" });
    await choose(late, "Send a version");
    await pick(organiser, starter);
    await confirm(organiser);
    await late.getByText("Version 1 is active").waitFor();
    assert.equal(await scrollsSideways(organiser), false);

    await page.locator(".versions summary", { hasText: /\d+ ± \d+, in \d+ games?/ }).waitFor();
    await page.getByLabel("Opponent").selectOption("Idle");
    await page.getByText("No games.").waitFor();
    await page.getByLabel("Opponent").selectOption("House");
    await page.locator("tbody button").first().click();
    await page.locator("dialog pre", { hasText: "<i>thinking" }).waitFor();
    const graph = page.locator("dialog .score-graph svg");
    assert.equal(await graph.evaluate((it) => getComputedStyle(it).height), "64px");
    await page.locator("dialog [data-key=first]").click();
    await page.locator("dialog output", { hasText: /^0 \// }).waitFor();

    await choose(late, "Play its games again");
    await confirm(organiser);
    await organiser.getByText("The games of Late are void").waitFor();
    await follow(organiser, "Pairings");
    await organiser.getByText("Matches 1–50").waitFor();
    assert.match(await organiser.locator(".match h3").first().innerText(), /^Match 1 · /);
});
