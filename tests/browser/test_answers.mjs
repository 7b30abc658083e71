// The organiser's page shows a real daemon's refusals, messages, notes and troubles.
import assert from "node:assert/strict";
import { copyFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { DESKTOP, PHONE, scrollsSideways, SPARRING, temporaryFolder } from "./browser.mjs";
import { Daemon, eventually, Person } from "./daemon.mjs";

/** @typedef {import("playwright-core").Page} Page */
/**
 * A command, its parameters, and a word for why it is refused, if it is. The tournament is the one
 * that was last created.
 * @typedef {[command: string, parameters: Record<string, unknown>, refusal?: string]} Step
 */

/** What gives away a blank, English, or the command line. */
const NOT_FOR_A_PAGE = /[{`_]|(?<!\p{L})(is|the|has|of|and|people|settings|force|ctl)(?!\p{L})/u;
const TWO = "An\nBình", FOUR = `${TWO}\nChi\nDũng`, FIVE = `${FOUR}\nEm`;
const WON = "a1 a9 b1 b9 c1 c9 d1 d9 e1";

/** @param {string} name @param {string} people @param {object} settings @returns {Step[]} */
const begin = (name, people, settings) => [
    ["create", { name, people, settings: { best_of: 1, on_paper: true, ...settings } }],
    ["start", {}],
];

/** @param {number[]} matches @returns {Step[]} */
const firstWins = (...matches) => matches.map((match) => ["game", { match, winner: "first" }]);

/** @type {Step[]} */
const SETTING_UP = [
    ["create", { name: "x", people: "An" }, "too-few"],
    ["create", { name: "x", people: FOUR, settings: { format: "match" } }, "match-of-two"],
    ["create", { name: "x", people: "An\nAn" }, "name-twice"],
    ["create", { name: "x", people: "An\t1500\nBình\tHuế" }, "rating"],
    ["create", { name: "x", people: "An\t1500\n\t1600" }, "no-name"],
    ["create", { name: "x", people: TWO, settings: { size: 5, opening: "long-pro" } },
        "small-board"],
    ["create", { name: "x", people: TWO, settings: { game_time: "soon" } }, "time"],
    ["create", { name: "x", people: TWO, settings: { increment: "5s" } }, "increment"],
    ["create", { name: "x", people: TWO, settings: { check_in: true } }],
    ["create", { name: "x", people: TWO }, "name-used"],
    ["start", {}, "few-present"],
    ["enter", { player: "An" }, "entered"],
    ["enter", { player: "Chi" }, "match-of-two"],
];

/** @type {Step[]} */
const RESULTS = [
    ...begin("match", TWO, { best_of: 3 }),
    ["add-time", { player: "An", time: "1m" }, "no-clock"],
    ["game", { match: 1, black: "An", moves: "a1 a1" }, "move-taken"],
    ["game", { match: 1, black: "An", moves: `${WON} e9` }, "move-late"],
    ["game", { match: 1, black: "An", moves: "a1 z26" }, "move"],
    ["game", { match: 1, black: "An", moves: "a1" }, "moves-open"],
    ["game", { match: 1, black: "An", moves: WON, winner: "Bình" }, "moves-differ"],
    ...firstWins(1),
    ["game", { match: 1, winner: "first", game: 1 }, "game-entered"],
    ["correct", { match: 1, game: 1, winner: "first", reason: "x" }, "same-result"],
    ["score", { match: 1, first: 3, second: 3 }, "score"],
    ["withdraw", { player: "Bình" }],
    ["annul", { match: 1, game: 1 }, "forfeited"],
    ["reopen", { match: 1 }, "still-out"],
    ["score", { match: 1, first: 2, second: 0 }],
    ["annul", { match: 1, game: 1 }, "has-score"],
    ["game", { match: 1, winner: "first" }, "match-over"],
    ["create", { name: "finals", entries_from: "match", qualifiers: 2 }, "qualifiers"],
];

/** @type {Step[]} */
const SWISS = [
    ...begin("swiss", FIVE, { format: "swiss", rounds: 2, rounds_by_hand: true }),
    ["start-round", { round: 1 }],
    ["start-round", { round: 1 }, "round-started"],
    ["bye", { player: "An", round: 3 }, "no-such-round"],
    ["bye", { player: "An", round: 2 }],
    ["bye", { player: "An", round: 2 }, "sits-out"],
    ["bye", { player: "An", round: 2, undo: true }],
    ["swap", { player: "An", other: "An" }, "same-player"],
    ...firstWins(1),
    ["repair", {}, "round-begun"],
    ...firstWins(2),
    ["swap", { player: "Em", other: "Chi" }, "had-bye"],
    ["swap", { player: "Em", other: "Bình" }, "met"],
    ...firstWins(4),
    ["enter", { player: "Giang" }, "no-round-left"],
    ["disqualify", { player: "An" }],
    ["enter", { player: "An" }, "out"],
];

/** @type {Step[]} */
const FIXED_PAIRINGS = [
    ...begin("league", FOUR, { format: "round-robin" }),
    ["swap", { player: "An", other: "Bình" }, "only-sides"],
    ...begin("cup", FOUR, { format: "knockout", third_place: true }),
    ["enter", { player: "Em" }, "bracket-drawn"],
    ["swap", { player: "An", other: "Dũng" }, "seed"],
    ...firstWins(1, 2),
    ["swap", { player: "An", other: "Chi" }, "bracket"],
    ...firstWins(3),
    ["correct", { match: 1, game: 1, winner: "second", reason: "x" }, "later-round"],
];

/** Sends a command as a button does, and gives all that the page says to it.
 * @param {Page} page @param {string} command @param {object} parameters */
const attempt = (page, command, parameters) => page.evaluate(async (sent) => {
    const [{ change, causeOf }, { sentenceText }] = await Promise.all(["commands", "answers"]
        .map((name) => import(`${location.origin}/page/organise/${name}.js`)));
    try {
        const answer = await change(sent.command, sent.parameters);
        const sentences = [...answer.message_sentences, ...answer.note_sentences ?? []];
        return { isRefused: false, texts: sentences.map(sentenceText) };
    } catch (error) {
        const cause = causeOf(error);
        const text = cause.querySelector("[lang]") ? null : cause.textContent;
        return { isRefused: true, texts: [text] };
    }
}, { command, parameters });

/** @param {import("node:test").TestContext} context @param {object} options
 * @param {string} [settings] */
async function openOrganiserPage(context, options, settings) {
    const daemon = new Daemon(context, settings);
    await daemon.start();
    const page = await daemon.open(daemon.ctl("link").trim(), options);
    await page.locator("h1").waitFor();
    return { daemon, page, organiser: new Person("", page) };
}

for (const locale of ["vi-VN", "en-GB"]) {
    test(`in ${locale}, every answer is in the page's language and terms`, async (context) => {
        const { daemon, page } = await openOrganiserPage(context, { ...DESKTOP, locale });
        daemon.expectedErrors = [/status of 4(00|04|09|22)/];
        const unfit = locale === "vi-VN" ? NOT_FOR_A_PAGE : /[{`_]|\b(force|ctl)\b/;
        const faults = [];
        let tournament = "";
        for (const [command, parameters, refusal] of
            [...SETTING_UP, ...RESULTS, ...SWISS, ...FIXED_PAIRINGS]) {
            const given = command === "create" ? parameters : { tournament, ...parameters };
            const { isRefused, texts } = await attempt(page, command, given);
            if (isRefused !== Boolean(refusal) || texts.some((it) => !it || unfit.test(it)))
                faults.push(JSON.stringify([command, refusal, texts]));
            if (command === "create" && !isRefused) tournament = String(parameters.name);
        }
        assert.deepEqual(faults, []);
    });
}

test("a refusal whose code has no text is shown in the daemon's English", async (context) => {
    const { daemon, page, organiser } =
        await openOrganiserPage(context, { ...DESKTOP, locale: "vi-VN" });
    daemon.expectedErrors = [/status of 409/];
    const sentence = { code: "in", args: { place: "x", cause: { code: "newer", args: {} } } };
    await page.route("**/api/commands", (route) => route.request().postDataJSON().name
        ? route.fulfill({ status: 409, json: { error: "x: <b>no", code: "newer", sentence } })
        : route.continue());
    await page.locator("[name=name]").fill("cup");
    await organiser.press("create");
    await organiser.sees(".problem [lang=en]", "x: <b>no");
});

test("what `create` passed over stays in sight until it is read", async (context) => {
    const { daemon, page, organiser } = await openOrganiserPage(context, PHONE);
    daemon.expectedErrors = [/status of 400/];
    const rows = Array.from({ length: 30 }, (_, i) => `Player ${i},${1500 + i}`);
    await page.locator("[name=name]").fill("cup");
    await page.locator("textarea").fill("An,1500\nChi,high");
    await organiser.press("create");
    await organiser.sees(".problem", "Line 2, “Chi,high”:");
    await page.locator("textarea").fill(["<i>Autumn cup", "Name,Rating", ...rows].join("\n"));
    await organiser.press("create");
    await organiser.sees(".players");
    await organiser.sees("#notes li", /^Line 1: .* title.*<i>Autumn cup/);
    const box = await page.locator("#notes").boundingBox();
    assert.ok(box && box.y > 0 && box.y + box.height <= PHONE.viewport.height);
    assert.equal(await scrollsSideways(page), false);

    await organiser.press("next");
    await organiser.sees(".matches .match");
    await organiser.press("language");
    await organiser.sees("#notes li", /^Dòng 1: .* tiêu đề.*<i>Autumn cup/);
    await organiser.press("notes");
    assert.equal(await page.locator("#notes li").count(), 0);
});

test("an engine whose file is gone is named, until it is back", async (context) => {
    const engine = join(temporaryFolder(context), "pbrain-alpha");
    copyFileSync(SPARRING, engine);
    const { daemon, page, organiser } = await openOrganiserPage(context,
        { ...DESKTOP, locale: "vi-VN" }, "[tournament]\nformat = round-robin\nmove_time = 30m\n" +
        `[engine alpha]\ncommand = "${engine}"\n[human An]\n[human Chi]\n[human Dung]\n`);
    daemon.expectedErrors = [/net::ERR_/];
    await daemon.kill();
    renameSync(engine, `${engine}.away`);
    await daemon.start();
    await organiser.sees(".troubles li", "pbrain-alpha");
    const said = await page.locator(".troubles").innerText();
    assert.doesNotMatch(said.replaceAll(engine, ""), NOT_FOR_A_PAGE);
    await organiser.press("tab players");
    await organiser.sees(".players li:has(.trouble)", "alpha");

    renameSync(`${engine}.away`, engine);
    await eventually(async () => assert.equal(await page.locator(".troubles").count(), 0));
});

test("a tournament that has stopped by itself says why", async (context) => {
    const { page, organiser } = await openOrganiserPage(context, { ...DESKTOP, locale: "vi-VN" },
        "[tournament]\nmove_time = 30m\n[human An]\n[human Chi]\n");
    const trouble = { state: "paused", trouble: "the game is over",
        trouble_sentence: { code: "game-over", args: {} } };
    await page.route("**/api/commands", async (route) => {
        const json = await (await route.fetch()).json();
        await route.fulfill({ json: json.entries ? { ...json, ...trouble } : json });
    });
    await page.reload();
    await organiser.sees(".notice:has([data-key=next])", "Nguyên nhân: ván đấu đã kết thúc");
    await page.unrouteAll({ behavior: "ignoreErrors" });
});
