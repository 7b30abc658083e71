// What the browser tests share: the built programs, a temporary folder, and pages in the Chromium
// on PATH. Whatever a test takes from here is cleaned up when it ends.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";

/** @typedef {import("node:test").TestContext} TestContext */
/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContextOptions} PageOptions */

const SKIPPED = 77;
const TIMEOUT_MS = 60_000;
/** It leads to loopback, but a browser trusts it no more than any name on a club's Wi-Fi. */
export const CLUB_HOST = "club.test";
const OWN_ADDRESS = /^(file:|data:|blob:|http:\/\/(127\.0\.0\.1|localhost|club\.test|\[::1\])[:/])/;
const ONLY_LOOPBACK = `MAP ${CLUB_HOST} 127.0.0.1, MAP * ~NOTFOUND, ` +
    "EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE ::1";

const build = resolve(process.env.GOMOKUD_BUILD ?? "build");
export const GOMOKUD = join(build, "gomokud");
export const SPARRING = join(build, "pbrain-sparring");
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 900 } };

/** @param {string} missing @returns {never} */
function skip(missing) {
    console.error(`Skipped: ${missing}; \`.ci/run heavy\` installs it.`);
    process.exit(SKIPPED);
}

/** Skips the tests if it is missing. @param {string} names Alternatives, between spaces. */
export function findProgram(names) {
    const folders = (process.env.PATH ?? "").split(delimiter);
    const paths = names.split(" ").flatMap((name) => folders.map((each) => join(each, name)));
    return paths.find(existsSync) ?? skip(`there is no ${names.split(" ")[0]} on PATH`);
}

/** @returns {typeof import("playwright-core")} */
function loadPlaywright() {
    const tools = new URL("../../contrib/web/", import.meta.url);
    if (!existsSync(new URL("node_modules/playwright-core", tools)))
        skip("contrib/web has no playwright-core");
    return createRequire(new URL("package.json", tools))("playwright-core");
}

const executablePath = findProgram("chromium chromium-browser");
const { chromium } = loadPlaywright();

/** @param {TestContext} test */
export function temporaryFolder(test) {
    const folder = mkdtempSync(join(tmpdir(), "gomokud-"));
    test.after(() => rmSync(folder, { recursive: true, force: true }));
    return folder;
}

/**
 * Runs a command to its end and returns its standard output. It throws if the command fails.
 * @param {string} folder
 * @param {string[]} words
 */
export function gomokud(folder, ...words) {
    const options = { cwd: folder, maxBuffer: 2 ** 28, timeout: 5 * TIMEOUT_MS };
    return execFileSync(GOMOKUD, words, { ...options, encoding: "utf8", stdio: "pipe" });
}

/** It only listens. A route would hold up each request until this process had let it pass, which it
 * cannot while it waits for a command, and would turn the browser's cache off.
 * @param {Page} page @param {string[]} problems */
function watch(page, problems) {
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => {
        if (/Content.Security.Policy/.test(message.text())) problems.push(message.text());
    });
    page.on("request", (request) => {
        if (!OWN_ADDRESS.test(request.url())) problems.push(`a request for ${request.url()}`);
    });
}

/**
 * Starts a browser, and returns a function that opens a page in it with storage of its own. The
 * test fails if a page throws, breaks its content security policy or asks for another host.
 * @param {TestContext} test
 * @returns {Promise<(url: string, options?: PageOptions) => Promise<Page>>}
 */
export async function startBrowser(test) {
    const browser = await chromium.launch({
        executablePath,
        chromiumSandbox: process.getuid?.() !== 0, // Chromium refuses its sandbox to root
        args: ["--disable-background-networking", "--disable-component-update", "--no-pings",
            `--host-resolver-rules=${ONLY_LOOPBACK}`],
    });
    /** @type {string[]} */
    const problems = [];
    test.after(async () => {
        await browser.close();
        assert.deepEqual(problems, []);
    });
    return async (url, options = DESKTOP) => {
        const page = await (await browser.newContext(options)).newPage();
        page.setDefaultTimeout(TIMEOUT_MS);
        watch(page, problems);
        await page.goto(url);
        return page;
    };
}

/** @param {Page} page */
export function scrollsSideways(page) {
    return page.evaluate(() => {
        const root = document.documentElement;
        return root.scrollWidth > root.clientWidth;
    });
}
