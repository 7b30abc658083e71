// What the tests of the organiser's page do there again and again.
import assert from "node:assert/strict";
import { DESKTOP } from "./browser.mjs";
import { Daemon, eventually } from "./daemon.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

export const REFUSED = /status of 4(00|01|04|09)/;

/** @param {Page | Locator} scope @param {string} name */
export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

/** @param {Page} page @param {string} name */
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** @param {Page} page @param {number} number */
export const matchOf = (page, number) =>
    page.getByRole("article", { name: `Match ${number}`, exact: true });

/** @param {Locator} card */
export const sidesOf = (card) => card.locator(".side strong").allTextContents();

/** @param {Locator} owner A match or a player. @param {string} action */
export async function choose(owner, action) {
    await owner.getByRole("button", { name: /^More/ }).click();
    await owner.page().locator(".menu").getByRole("button", { name: action }).click();
}

/** @param {Page} page */
export async function confirm(page) {
    await page.locator("dialog .primary").last().click();
    await page.locator("dialog").first().waitFor({ state: "detached" });
}

/** @param {Locator} locator @param {string[]} texts */
export const shows = (locator, texts) =>
    eventually(async () => assert.deepEqual(await locator.allTextContents(), texts));

/** @param {import("node:test").TestContext} context */
export async function openOrganiserPage(context) {
    const daemon = new Daemon(context);
    await daemon.start();
    const page = await daemon.open(daemon.ctl("link").trim(), DESKTOP);
    await page.getByText("Phones cannot reach this computer").waitFor();
    return { daemon, page };
}

/** Saves a dialog, and waits for the question that follows. @param {Page} page
 * @param {string | RegExp} consequence */
export async function saveAndRead(page, consequence) {
    await page.locator("dialog .primary").click();
    await page.locator("dialog .follows", { hasText: consequence }).waitFor();
}

/** Fills the printout, as printing does. @param {Page} page @param {string} selector */
export async function printed(page, selector) {
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    return page.locator(`#printout ${selector}`).allTextContents();
}
