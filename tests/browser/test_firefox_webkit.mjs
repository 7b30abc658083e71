// A game to its end between a player in Firefox and one in WebKit, by mouse.
import assert from "node:assert/strict";
import test from "node:test";
import { eventually, parsePoint, pointOnScreen, startDaemon } from "./daemon.mjs";
import { startFirefox, startWebKit } from "./webdriver.mjs";

/** Runs in the page. Null unless a click would reach it.
 * @param {string} selector @param {string} text */
function centreOf(selector, text) {
    const node = document.querySelector(selector);
    if (!node?.textContent?.includes(text)) return null;
    const box = node.getBoundingClientRect();
    const x = box.x + box.width / 2, y = box.y + box.height / 2;
    return node.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}

class Player {
    /** @param {import("./webdriver.mjs").Driver} driver */
    constructor(driver) {
        this.driver = driver;
    }

    /** @param {Function} script @param {unknown[]} args */
    run(script, ...args) {
        return this.driver("run", { script: `return (${script})(...arguments)`, args });
    }

    /** @param {string} selector */
    sees(selector, text = "") {
        return eventually(async () =>
            await this.run(centreOf, selector, text) ?? assert.fail(`no ${selector} ${text}`));
    }

    /** @param {{x: number, y: number}} at */
    click({ x, y }) {
        const actions = [{ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 },
            { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
        return this.driver("act", { actions: [{ type: "pointer", id: "mouse", actions }] });
    }

    /** @param {string} selector */
    async press(selector) {
        await this.click(await this.sees(selector));
    }

    /** @param {string[]} names */
    async place(...names) {
        await this.sees("[data-task=place]:not([aria-busy=true]) .guide");
        await eventually(async () =>
            assert.ok(await this.run(() => !document.querySelector(".shield"))));
        for (const name of names) await this.click(await this.run(pointOnScreen, parsePoint(name)));
        await eventually(async () => assert.ok(await this.run((/** @type {string} */ name) =>
            !!document.querySelector(`.board-stone:not(.ghost)[data-point=${name}]`), names[0])));
    }
}

test("Firefox plays WebKit", async (t) => {
    const daemon = await startDaemon(t, "best_of = 1\n[human An]\n[human Chi]\n");
    const an = new Player(await startFirefox(t)), chi = new Player(await startWebKit(t));
    await an.driver("navigate", { url: daemon.link("An") });
    await chi.driver("navigate", { url: daemon.link("Chi") });
    for (const player of [an, chi]) await player.press("[data-key=ready]");
    await an.place("j10", "a1", "k10", "k10");
    await chi.press("[data-key=white]");
    for (const [offering, declining] of [[an, chi], [chi, an]]) {
        await offering.press("[data-key=offer-draw]");
        await offering.press("dialog .primary");
        await declining.press("[data-key=decline-draw]");
        await offering.sees(".guide", "declined your offer");
    }
    for (const [i, name] of ["s19", "l10", "a19", "m10", "s1", "n10"].entries())
        await (i % 2 ? an : chi).place(name);
    await an.sees(".guide", "You have won the match!");
    await chi.sees(".guide", "An has won the match.");
    assert.equal(daemon.records()[0].moves.join(" "), "j10 a1 k10 s19 l10 a19 m10 s1 n10");
});
