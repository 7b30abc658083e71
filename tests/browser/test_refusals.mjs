// The organiser's page knows a refusal by the daemon's wording, so each is drawn from a real one.
import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP } from "./browser.mjs";
import { Daemon } from "./daemon.mjs";

/** @typedef {import("playwright-core").Page} Page */
/**
 * A command, its parameters, and the refusal that it meets, if any. The tournament is the one that
 * was last created.
 * @typedef {[command: string, parameters: Record<string, unknown>, refusal?: string]} Step
 */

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

/** Sends a command as a button does. Null if it was done.
 * @param {Page} page @param {string} command @param {object} parameters */
const attempt = (page, command, parameters) => page.evaluate(async (order) => {
    const [commands, refusals] = await Promise.all(["commands", "refusals"]
        .map((name) => import(`${location.origin}/page/organise/${name}.js`)));
    return commands.query(order.command, order.parameters).then(() => null,
        (/** @type {Error} */ error) => ({
            sentence: error.message, shown: commands.causeOf(error).textContent,
            key: Object.keys(refusals.REFUSALS)
                .find((key) => refusals.REFUSALS[key].test(error.message)),
        }));
}, { command, parameters });

test("the daemon's common refusals are shown in Vietnamese", async (context) => {
    const daemon = new Daemon(context);
    await daemon.start();
    daemon.expectedErrors = [/status of 4(00|04|09)/];
    const page = await daemon.open(daemon.ctl("link").trim(), { ...DESKTOP, locale: "vi-VN" });
    const steps = [...SETTING_UP, ...RESULTS, ...SWISS, ...FIXED_PAIRINGS];
    let tournament = "";
    for (const [command, parameters, key] of steps) {
        const isNew = command === "create";
        const given = isNew ? parameters : { tournament, ...parameters };
        const met = await attempt(page, command, given);
        const story = JSON.stringify([command, given, met]);
        assert.equal(met ? met.key ?? "unknown" : undefined, key, story);
        if (met) assert.doesNotMatch(met.shown, /[{`]|refusal\.|\b(is|the|withdrawn)\b/, story);
        else if (isNew) tournament = String(parameters.name);
    }
    const keys = await page.evaluate(async () =>
        Object.keys((await import(`${location.origin}/page/organise/refusals.js`)).REFUSALS));
    assert.deepEqual(keys.filter((key) => !steps.some((step) => step[2] === key)), []);

    const rare = await attempt(page, "withdraw", { tournament, player: "Nobody" });
    assert.equal(rare.shown, `Chưa thực hiện được: ${rare.sentence}`);
});
