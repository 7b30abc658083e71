// Every dictionary of the daemon's pages says the same things in English and in Vietnamese.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";

const root = new URL("../../daemon/web/page/", import.meta.url);
const scripts = readdirSync(root, { recursive: true }).map(String)
    .filter((name) => name.endsWith(".js"));

/** @param {string} name */
const source = (name) => readFileSync(new URL(name, root), "utf8");

/** @type {[string, Record<"en" | "vi", Record<string, string>>][]} */
const dictionaries = await Promise.all(
    scripts.filter((name) => /^export const en\b/m.test(source(name))).map(async (name) =>
        [name, await import(`data:text/javascript,${encodeURIComponent(source(name))}`)]));

/** @param {Record<string, string>} words */
const placeholders = (words) => Object.fromEntries(Object.entries(words)
    .map(([key, text]) => [key, [...new Set(text.match(/\{\w+\}/g))].sort()]));

for (const [name, { en, vi }] of dictionaries) {
    test(`${name} has the same keys and placeholders in both languages`, () =>
        assert.deepEqual(placeholders(vi), placeholders(en)));
}

test("every key that a script spells out has its words", () => {
    const known = new Set(dictionaries.flatMap(([, { en }]) => Object.keys(en)));
    const used = scripts.flatMap((name) => [...source(name).matchAll(/\bt\("([^"]+)"[,)]/g)])
        .map((match) => match[1]);
    assert.ok(used.includes("turn.you"));
    assert.deepEqual(used.filter((key) => !known.has(key)), []);
});
