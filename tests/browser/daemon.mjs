// A daemon on a loopback port of its own, and the people who visit its pages.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { GOMOKUD, gomokud, startBrowser, temporaryFolder } from "./browser.mjs";

/** @typedef {import("playwright-core").Page} Page */

/** Retries a check until it stops throwing. @template T @param {() => T | Promise<T>} check */
export async function eventually(check) {
    for (const deadline = Date.now() + 60_000; ; await sleep(50)) {
        try {
            return await check();
        } catch (error) {
            if (Date.now() > deadline) throw error;
        }
    }
}

export class Daemon {
    url = "http://127.0.0.1:0";
    /** The console errors that the test has brought about on purpose. @type {RegExp[]} */
    expectedErrors = [];
    /** @type {string[]} */
    #errors = [];
    /** @type {import("node:child_process").ChildProcess | null} */
    #process = null;
    #folder;
    #files;
    #test;
    /** Started with the first page. @type {ReturnType<typeof startBrowser> | undefined} */
    #browser;

    /**
     * @param {import("node:test").TestContext} test
     * @param {string} [settings] cup.ini's text; without it the daemon starts bare.
     */
    constructor(test, settings) {
        test.after(() => {
            this.expectedErrors = [/net::ERR_/]; // of the pages that are still open
            return this.kill();
        });
        this.#folder = temporaryFolder(test);
        this.#test = test;
        this.#files = settings ? ["cup.ini"] : [];
        if (settings) writeFileSync(join(this.#folder, "cup.ini"), settings);
    }

    /** @param {string} name @param {string} text @param {string[]} flags */
    import(name, text, ...flags) {
        writeFileSync(join(this.#folder, name), text);
        gomokud(this.#folder, "import", ...flags, name);
    }

    /** On the same port as before, if there was one. */
    async start(/** @type {string[]} */ ...flags) {
        const words = ["serve", ...this.#files, ...flags, "--listen", new URL(this.url).host];
        this.#process = spawn(GOMOKUD, words,
            { cwd: this.#folder, stdio: ["ignore", "ignore", "inherit"] });
        const status = ["--json", "status", ...this.#files.length ? ["cup"] : []];
        this.url = await eventually(() => JSON.parse(this.ctl(...status)).base_url);
    }

    async kill() {
        if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
    }

    /** @param {string[]} words */
    ctl(...words) {
        return gomokud(this.#folder, "ctl", ...words);
    }

    /** @param {string} name */
    link(name) {
        const lines = this.ctl("links", "cup").split("\n").map((line) => line.split("\t"));
        return lines.find(([person]) => person === name)?.[1] ?? assert.fail(`no link for ${name}`);
    }

    /** The finished games. @returns {any[]} */
    records() {
        const lines = gomokud(this.#folder, "export", "--format", "jsonl").split("\n");
        return lines.filter(Boolean).map((line) => JSON.parse(line));
    }

    async #startBrowser() {
        const openPage = await startBrowser(this.#test);
        // Last, since a hook that fails keeps those after it from cleaning up.
        this.#test.after(() => assert.deepEqual(this.#errors, []));
        return openPage;
    }

    /** @param {string} url @param {import("playwright-core").BrowserContextOptions} options */
    async open(url, options) {
        this.#browser ??= this.#startBrowser();
        const page = await (await this.#browser)("about:blank", options);
        page.on("console", (message) => {
            const text = message.text();
            if (message.type() === "error" && !this.expectedErrors.some((it) => it.test(text)))
                this.#errors.push(`${text} (${message.location().url})`);
        });
        await page.goto(url);
        return page;
    }

    /** @param {string} name @param {import("playwright-core").BrowserContextOptions} options */
    async openAs(name, options) {
        return new Person(name, await this.open(this.link(name), options));
    }
}

/** With a clock that no test outlasts.
 * @param {import("node:test").TestContext} test @param {string} settings */
export async function startDaemon(test, settings) {
    const daemon = new Daemon(test, `[tournament]\nmove_time = 30m\n${settings}`);
    await daemon.start();
    return daemon;
}

/** @param {string} name Such as "h8". */
export const parsePoint = (name) => ({ x: name.charCodeAt(0) - 97, y: Number(name.slice(1)) - 1 });

/** Runs in a page, and goes by the grid as it is drawn. @param {{x: number, y: number}} point */
export function pointOnScreen({ x, y }) {
    const grid = /** @type {SVGPathElement} */ (document.querySelector(".board-grid"));
    const box = grid.getBBox(), top = box.height + 2 * box.y;
    const at = new DOMPoint(x, top - y).matrixTransform(grid.getScreenCTM() ?? undefined);
    return { x: at.x, y: at.y };
}

export class Person {
    /** @param {string} name @param {Page} page */
    constructor(name, page) {
        this.name = name;
        this.page = page;
    }

    /** @param {string} selector @param {string | RegExp} [hasText] */
    sees(selector, hasText) {
        return this.page.locator(selector, { hasText }).first().waitFor();
    }

    /** @param {string} key A button's `data-key`. */
    press(key) {
        return this.page.locator(`[data-key="${key}"]`).click();
    }

    /** Presses a button, and says yes to the question that follows. @param {string} key */
    async pressAndConfirm(key) {
        await this.press(key);
        await this.page.locator("dialog .primary").click();
    }

    /** @param {string} task */
    awaitTask(task) {
        return this.sees(`.table[data-task="${task}"]:not([aria-busy="true"])`);
    }

    /** @param {string} name */
    locate(name) {
        return this.page.evaluate(pointOnScreen, parsePoint(name));
    }

    /** @param {string[]} names */
    async tap(...names) {
        await this.page.locator(".shield").last().waitFor({ state: "detached" });
        for (const name of names) {
            const { x, y } = await this.locate(name);
            await this.page.touchscreen.tap(x, y);
        }
    }

    /** @param {string} name */
    seesStone(name) {
        return this.sees(`.board-stone:not(.ghost)[data-point="${name}"]`);
    }

    /** Plays by touch, with a second tap on the last point. @param {string[]} names */
    async place(...names) {
        await this.awaitTask("place");
        await this.tap(...names, names[names.length - 1]);
        await this.seesStone(names[0]);
    }

    /** Walks the board's cursor to a point, and presses Enter. @param {string} name */
    async type(name) {
        const { keyboard } = this.page, cursor = this.page.locator(".board-cursor");
        await this.page.locator(".board").focus();
        if (!await cursor.count()) await keyboard.press("ArrowUp");
        const from = parsePoint(await cursor.getAttribute("data-point") ?? "");
        const to = parsePoint(name);
        for (let i = Math.abs(to.x - from.x); i > 0; i--)
            await keyboard.press(to.x > from.x ? "ArrowRight" : "ArrowLeft");
        for (let i = Math.abs(to.y - from.y); i > 0; i--)
            await keyboard.press(to.y > from.y ? "ArrowUp" : "ArrowDown");
        await keyboard.press("Enter");
    }

    /** The names of the stones, in order. @param {string} kind */
    stones(kind = ":not(.ghost)") {
        return this.page.locator(`.board-stone${kind}`)
            .evaluateAll((stones) => stones.map((stone) => stone.getAttribute("data-point")));
    }
}
