// The daemon and the pages make the same text of every sentence.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

/** @typedef {[language: string, sentence: {code: string, args: object}]} Case */

/** @param {string} path */
const inDaemon = (path) => new URL(`../../daemon/${path}`, import.meta.url);

// Node takes a .js file for a module only where a package.json says so.
const script = readFileSync(inDaemon("web/page/common/sentence.js"), "utf8");
const { render, codesIn } = await import(`data:text/javascript,${encodeURIComponent(script)}`);

/** @type {Record<string, Record<string, unknown>>} */
const texts = {};
for (const name of readdirSync(inDaemon("words")).filter((each) => each.endsWith(".json"))) {
    texts[name.split(".")[0]] = JSON.parse(readFileSync(inDaemon(`words/${name}`), "utf8"));
}

/** @param {Case[]} cases @returns {string[]} */
const byDaemon = (cases) => JSON.parse(execFileSync(
    join(process.env.GOMOKUD_BUILD ?? "build", "tests/words-say"),
    { input: JSON.stringify(cases), encoding: "utf8", maxBuffer: 2 ** 26 }));

/** @param {Case[]} cases @returns {string[]} */
const byPage = (cases) => cases.map(([language, sentence]) =>
    render(sentence, (/** @type {string} */ code) => texts[language][code]));

/** @param {string} language @param {string} code @param {object} args @param {string} wanted */
function check(language, code, args, wanted) {
    /** @type {Case[]} */
    const cases = [[language, { code, args }]];
    assert.deepEqual([byDaemon(cases), byPage(cases)], [[wanted], [wanted]]);
}

test("a count chooses the form", () => {
    for (const [count, wanted] of [[0, "0 games"], [1, "1 game"], [1.5, "1.5 games"],
        [-1, "-1 games"], ["1", "1 games"], [undefined, " games"]])
        check("en", "common.count.games", { count }, String(wanted));
    check("vi", "common.count.games", { count: 1 }, "1 ván");
});

test("a number has all its digits if it is whole, and else fifteen", () => {
    for (const [text, wanted] of [[1e6, "1000000"], [2 ** 53, "9007199254740992"], [-0.5, "-0.5"],
        [0.1 + 0.2, "0.3"], [1 / 3, "0.333333333333333"], [0.0001, "0.0001"], [1.5e-5, "1.5e-05"],
        [1e15 + 0.5, "1e+15"], [-1e21, "-1e+21"], [1.25e300, "1.25e+300"]])
        check("vi", "as-written", { text }, String(wanted));
});

test("a user's text is never read as a blank, a pattern or a code", () => {
    for (const text of ["{text}", "$& $1 %s", "game-over", "<b>Bình", ""])
        check("vi", "as-written", { text }, text);
});

test("a sentence within another has its own arguments", () => {
    const games = { code: "common.count.games", args: { count: 1 } };
    const cause = { code: "in", args: { place: games, cause: { code: "game-over", args: {} } } };
    const args = { path: "a.ini", line: 7, count: 2, cause };
    check("en", "at-line", args, "a.ini:7: 1 game: the game is over");
    assert.deepEqual([...codesIn({ sentences: [{ code: "at-line", args }], code: "none" })],
        ["at-line", "in", "common.count.games", "game-over"]);
});

test("an empty sentence, such as a hint that is not given, says nothing", () => {
    const args = { text: { code: "", args: {} } };
    check("vi", "as-written", args, "");
    assert.deepEqual([...codesIn({ code: "as-written", args })], ["as-written"]);
});

test("a code without a text stands for itself", () => check("vi", "no-such", {}, "no-such"));

test("every text of every language comes out alike", () => {
    const values = [1, 2.5, "Bình {count}", { code: "game-over", args: {} }];
    const cases = Object.entries(texts).flatMap(([language, own]) =>
        Object.entries(own).flatMap(([code, text]) => values.map((value) => {
            const blanks = [...JSON.stringify(text).matchAll(/\{(\w+)\}/g)];
            const args = Object.fromEntries(blanks.map(([, name]) => [name, value]));
            return /** @type {Case} */ ([language, { code, args: { count: value, ...args } }]);
        })));
    assert.ok(cases.length > 1000);
    assert.deepEqual(byPage(cases), byDaemon(cases));
});
