// A season, from the organiser's form to the spectator's table.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { PHONE, scrollsSideways } from "./browser.mjs";
import { follow, openOrganiserPage, press, REFUSED, shows } from "./organiser.mjs";

const SEASON = "Thu <i>1/2 & #3?";

test("a season is chosen, scored, downloaded and watched", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    daemon.import("old.csv", "event,black,white,result\nweek-1,<b>An,Bình,1-0\n"
        + "week-2,<b>An,Bình,1/2\n", "--set", `season=${SEASON}`,
        "--set", "date=2020-01-01");
    await page.reload();
    assert.equal(await page.locator("datalist option").getAttribute("value"), SEASON);
    await page.getByLabel("Tournament name").fill("week-3");
    await page.locator("textarea").fill("<b>An\nBình");
    await page.getByLabel("Each match").selectOption("best_of=1");
    await page.getByRole("radio", { name: "At real boards" }).check();
    await page.locator("[name=season]").fill(SEASON);
    await press(page, "Create tournament");
    await shows(page.locator("h1"), ["week-3"]);

    await follow(page, `Season: ${SEASON}`);
    await page.getByText("Not counted until finished: week-3.").waitFor();
    await press(page, "Scoring");
    daemon.expectedErrors = [REFUSED];
    await page.getByLabel("Bonus for places").fill("9, five");
    await press(page, "Save");
    await page.locator(".problem", { hasText: "is no bonus" }).waitFor();
    await page.getByLabel("Bonus for places").fill("9, 5");
    await page.getByLabel("Events that count").fill("2");
    await press(page, "Save");
    await page.getByText("Each player's best 2 events count. Points in").waitFor();

    daemon.ctl("start", "week-3");
    daemon.ctl("score", "week-3", "1", "0", "1");
    const first = ["1", "<b>An", "17½", "16", "3", "10", "7½", "(5)"];
    await shows(page.locator(".season").first().locator("tbody tr:first-child td"), first);
    const [file] = await Promise.all([page.waitForEvent("download"), follow(page, "Download CSV")]);
    assert.match(readFileSync(await file.path(), "utf8"), /,1,<b>An,17.5,16,3,-1,10,7.5,5\r\n/);

    const phone = await daemon.open(new URL("./", page.url()).href, PHONE);
    await follow(phone, SEASON);
    await shows(phone.locator(".season").first().locator("tbody tr:first-child td"), first);
    assert.equal(await scrollsSideways(phone), false);
    await follow(phone, "week-3");
    await follow(phone, `Season: ${SEASON}`);
    await shows(phone.locator("h1"), [SEASON]);
});
