// The board module by itself, as a page for players uses it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { startBrowser, temporaryFolder } from "./browser.mjs";

/** @param {string} name */
const source = (name) => readFileSync(new URL(`../../daemon/report/page/${name}`, import.meta.url));

test("the pointer and the keyboard pick points", async (t) => {
    const path = join(temporaryFolder(t), "board.html");
    writeFileSync(path, `<!doctype html><style>${source("theme.css")}${source("board.css")}
        body { width: 600px }</style><body><script type="module">${source("dom.js")}
        ${String(source("board.js")).replace(/^import .*/m, "")}
        const board = new Board({ size: 15 });
        document.body.append(board.element);
        board.show({ moves: ["a1", "pass", "o15"].map(parsePoint),
                     markers: [{ point: parsePoint("c12") }] });
        board.listen({ onPick: (point) => { document.title += pointName(point) + ";"; } });
        </script>`);
    const page = await (await startBrowser(t))(pathToFileURL(path).href);
    assert.equal(await page.locator(".board-stone.black").count(), 2);
    assert.equal(await page.locator(".board-last").getAttribute("data-point"), "o15");

    await page.locator(".board").focus();
    for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
    await page.locator(".board-marker").click({ force: true });
    await page.locator("[data-point=a1]").click({ force: true });
    for (const key of ["ArrowDown", "Space"]) await page.keyboard.press(key);
    assert.equal(await page.title(), "g9;c12;a1;a1;");
});
