// The published site, opened from its files as from a USB stick, and the same under `serve`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import {
    DESKTOP, PHONE, SPARRING, gomokud, scrollsSideways, startBrowser, temporaryFolder,
} from "./browser.mjs";
import { startDaemon } from "./daemon.mjs";

const ENGINES = ["Đặng Thị Hường", "<img src=x onerror=alert(1)>"];
const MATCH = `[tournament]\nname = <i>cup\nseed = 1\nsize = 15\ngames = 2\n${
    ENGINES.map((name) => `[engine ${name}]\ncommand = "${SPARRING}" --level 1\n`).join("")}`;

/** @param {import("./browser.mjs").Page} page @param {string} name */
const arrivesAt = (page, name) =>
    page.getByRole("heading", { level: 1, name, exact: true }).waitFor();

/** @param {import("./browser.mjs").Page} page @param {string} name Of a column. */
async function rightEdge(page, name) {
    const box = await page.getByRole("columnheader", { name }).boundingBox();
    return box ? box.x + box.width : Infinity;
}

/** @param {import("./browser.mjs").TestContext} t */
function publish(t) {
    const folder = temporaryFolder(t);
    writeFileSync(join(folder, "cup.ini"), MATCH);
    writeFileSync(join(folder, "history.csv"), execFileSync("contrib/sample-history"));
    const game = gomokud(folder, "run", "cup.ini", "--json").trim().split("\n")
        .map((line) => JSON.parse(line)).find((record) => record.game === 1);
    gomokud(folder, "import", "--rule", "renju", "history.csv");
    gomokud(folder, "publish", "--out", "site");
    const url = (path = "index.html") => pathToFileURL(join(folder, "site", path)).href;
    return { url, game };
}

test("a published site", async (t) => {
    const { url, game } = publish(t), open = await startBrowser(t);

    await t.test("leads from the front page to a player to a game", async () => {
        const page = await open(url(), PHONE);
        await page.locator(".leaders").getByRole("link", { name: ENGINES[1] }).click();
        await arrivesAt(page, ENGINES[1]);
        assert.equal(await page.locator("img").count(), 0);
        assert.equal(await page.locator(".chart circle").count(), 1);
        await page.getByRole("link", { name: "Replay" }).click();
        await page.locator(".board-stone").first().waitFor();
        assert.equal(await page.locator(".board-stone").count(), game.moves.length);
        await page.getByRole("button", { name: "Previous move" }).click();
        assert.equal(await page.locator(".board-stone").count(), game.moves.length - 1);
    });

    await t.test("finds a name without its accents, in any order", async () => {
        const page = await open(url("events/index.html"), DESKTOP);
        const search = page.getByRole("searchbox");
        await search.fill("nobody");
        await page.getByText("No such name.").waitFor();
        await search.fill("<img");
        assert.equal((await page.locator(".found a").textContent())?.trim(), ENGINES[1]);
        await search.fill("HUONG dang thi");
        await search.press("Enter");
        await arrivesAt(page, ENGINES[0]);
    });

    await t.test("shows a phone the ratings without scrolling", async () => {
        const page = await open(url("events/3.html"), PHONE);
        assert.ok(await rightEdge(page, "After") <= PHONE.viewport.width);
    });

    await t.test("fits a phone, and folds long tables except on paper", async () => {
        const page = await open(url(), PHONE);
        for (const path of ["index.html", "events/index.html", "events/2.html",
            "ratings/index.html", "players/index.html", "players/3.html"]) {
            await page.goto(url(path));
            assert.equal(await scrollsSideways(page), false, path);
        }
        const rows = page.locator("#games tbody tr");
        const shown = page.locator("#games tbody tr:visible");
        assert.equal(await shown.count(), 10);
        await page.emulateMedia({ media: "print" });
        assert.equal(await shown.count(), await rows.count());
        await page.emulateMedia({ media: "screen" });
        await page.locator("#games").getByRole("button", { name: "Show all" }).click();
        assert.equal(await shown.count(), await rows.count());
    });
});

test("the live site is reached from the spectator's page, in its language", async (t) => {
    const open = await startBrowser(t);
    const daemon = await startDaemon(t, "[human An]\n[human Bình]\n");
    const page = await open(daemon.url, { ...PHONE, locale: "vi" });
    await page.getByRole("link", { name: "Các giải đã qua" }).click();
    await arrivesAt(page, "Kết quả thi đấu");
    await page.getByRole("searchbox").fill("binh");
    await page.locator(".found a").click();
    await arrivesAt(page, "Bình");
});
