// The page's language. A page adds its own words with `addWords`, and redraws in `onLanguage`.
// Each words.js exports `en` and `vi`, which a test holds to the same keys and placeholders.
import { recall, remember } from "./settings.js";
import * as commonWords from "./words.js";

/** @typedef {"en" | "vi"} Language */
/** @typedef {Record<Language, Record<string, string>>} Words */

/** @type {Words} */
const words = { en: { ...commonWords.en }, vi: { ...commonWords.vi } };
/** @type {(() => void)[]} */
const listeners = [];

/** @returns {Language} */
export function language() {
    const wishes = [recall("language") ?? "", ...navigator.languages].map((tag) => tag.slice(0, 2));
    return wishes.find((wish) => wish === "en" || wish === "vi") ?? "en";
}

/** @param {Language} chosen */
export function setLanguage(chosen) {
    remember("language", chosen);
    for (const listener of listeners) listener();
}

/** @param {() => void} listener */
export function onLanguage(listener) {
    listeners.push(listener);
}

/** @param {Words} more */
export function addWords(more) {
    Object.assign(words.en, more.en);
    Object.assign(words.vi, more.vi);
}

/**
 * The text for a key, with each `{name}` filled in. A `count` of 1 prefers the key `KEY.one`.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function t(key, values = {}) {
    const own = words[language()];
    const text = (values.count === 1 && own[`${key}.one`]) || (own[key] ?? key);
    return text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
