// How the pages come by their words.
import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP, PHONE, scrollsSideways } from "./browser.mjs";
import { eventually, startDaemon } from "./daemon.mjs";

const PEOPLE = "[human An]\n[human Chi]\n";
const WORDS = /\/words\?/;

test("the daemon gives just the texts asked for, in the first language it has", async (context) => {
    const daemon = await startDaemon(context, PEOPLE);
    /** @param {string} query @param {Record<string, string>} headers */
    const get = (query, headers = {}) => fetch(`${daemon.url}/words${query}`, { headers });
    const query = "?language=xx,,vi,en&codes=watch.,game-over,no-such,play";
    const answer = await get(query), { language, languages, texts } = await answer.json();
    assert.deepEqual([language, languages.en, languages.vi], ["vi", "English", "Tiếng Việt"]);
    assert.equal(texts["watch.live"], "Trực tiếp");
    assert.deepEqual(Object.keys(texts).filter((code) => !code.startsWith("watch.")),
        ["game-over"]);
    const known = { "If-None-Match": answer.headers.get("ETag") ?? "" };
    assert.equal((await get(query, known)).status, 304);
    assert.equal((await get(query.replace("vi,", ""), known)).status, 200);
    for (const odd of ["", "?language=", "?language=en.json&codes=,", "?language=%ff&codes=%ff."])
        assert.deepEqual(await (await get(odd)).json(), { language: "en", languages, texts: {} });
});

test("no page shows anything until its words are there", async (context) => {
    const daemon = await startDaemon(context, PEOPLE);
    daemon.expectedErrors = [/net::ERR_/];
    for (const [url, text] of [[daemon.url, "Các giải đấu"], [daemon.link("An"), "Sẵn sàng"],
        [daemon.ctl("link").trim(), "Tạo giải mới"]]) {
        const page = await daemon.open("about:blank", { ...PHONE, locale: "vi-VN" });
        await page.route(WORDS, (route) => route.abort());
        await Promise.all([page.waitForEvent("requestfailed"), page.goto(url)]);
        assert.equal((await page.locator("body").innerText()).trim(), "");
        await page.unroute(WORDS);
        await page.getByText(text).filter({ visible: true }).first().waitFor();
    }
});

test("a language that cannot be fetched leaves the page as it is", async (context) => {
    const daemon = await startDaemon(context, PEOPLE);
    const an = await daemon.openAs("An", DESKTOP);
    await an.sees(".ready");
    daemon.expectedErrors = [/net::ERR_/];
    await an.page.route(WORDS, (route) => route.abort());
    await an.press("language");
    await an.sees(".toast", "No connection");
    await an.sees("html[lang=en] .ready", "I’m ready");
    await an.page.unroute(WORDS);
    await an.press("language");
    await an.sees("html[lang=vi] .ready", "Sẵn sàng");
});

test("a third language makes the switch a menu", async (context) => {
    const daemon = await startDaemon(context, PEOPLE);
    const page = await daemon.open("about:blank", PHONE);
    await page.route(WORDS, async (route) => {
        const json = await (await route.fetch()).json();
        json.languages.ru = "Русский";
        if (new URL(route.request().url()).searchParams.get("language")?.startsWith("ru")) {
            json.language = "ru";
            json.texts["watch.tournaments"] = "Турниры";
        }
        await route.fulfill({ json });
    });
    await page.goto(daemon.url);
    await page.getByLabel("Language").selectOption({ label: "Русский" });
    await page.getByRole("heading", { name: "Турниры" }).waitFor();
    await page.reload();
    await page.getByRole("heading", { name: "Турниры" }).waitFor();
    await page.locator("[data-key=language]").selectOption("vi");
    await eventually(async () => assert.equal(await page.title(), "Các giải đấu · gomokud"));
    assert.equal(await scrollsSideways(page), false);
});
