// The page's language, and its texts from daemon/words. A page loads its own before it draws, and
// redraws in `onLanguage`. The daemon's many sentences are fetched only as they turn up.
import { request } from "./api.js";
import { codesIn, render } from "./sentence.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./sentence.js").Sentence} Sentence */
/** @typedef {{language: string, languages: Record<string, string>,
 *     texts: Record<string, import("./sentence.js").Text>}} Words */

const RETRY_MS = 2000;

/** @type {Words} */
let words = { language: "", languages: {}, texts: {} };
/** What the page's own codes begin with, such as "play.". @type {string[]} */
let prefixes = [];
/** The daemon's codes that this page has met. @type {Set<string>} */
const metCodes = new Set();
/** @type {(() => void)[]} */
const listeners = [];
/** Fetches go in turn, so that no text arrives in a language that has been left. */
let lastFetch = Promise.resolve();

/** @param {string[]} wishes Languages, the best first. @param {string[]} codes
 * @returns {Promise<Words>} */
function fetchWords(wishes, codes) {
    const query = new URLSearchParams({ language: wishes.join(), codes: codes.join() });
    return request(`words?${query}`, { cache: "default" });
}

/** @param {() => Promise<void>} task @returns {Promise<boolean>} Whether it worked. */
function inTurn(task) {
    const worked = lastFetch.then(task).then(() => true, () => false);
    lastFetch = worked.then(() => {});
    return worked;
}

/** @param {string[]} wishes */
const load = (wishes) => inTurn(async () => {
    words = await fetchWords(wishes, [...prefixes, ...metCodes]);
});

/** Waits until the texts are there. @param {string[]} folders Those of the page's scripts. */
export async function loadWords(...folders) {
    prefixes = folders.map((folder) => `${folder}.`);
    const tags = [recall("language") ?? [], navigator.languages].flat();
    while (!await load(tags.map((tag) => tag.split("-")[0])))
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (0.5 + Math.random())));
}

/** Fetches the texts that `say` needs for the sentences in an answer. @param {unknown} answer */
export async function loadSentences(answer) {
    const codes = [...codesIn(answer)].filter((code) => !metCodes.has(code));
    if (codes.length === 0) return;
    await inTurn(async () => {
        Object.assign(words.texts, (await fetchWords([words.language], codes)).texts);
        for (const code of codes) metCodes.add(code);
    });
}

export const language = () => words.language;

/** Each language's own name for itself, by its tag. */
export const languages = () => words.languages;

/** @param {string} chosen @returns {Promise<boolean>} False if the daemon is out of reach. */
export async function setLanguage(chosen) {
    const loaded = await load([chosen]);
    if (loaded) remember("language", chosen);
    for (const listener of listeners) listener();
    return loaded;
}

/** @param {() => void} listener */
export function onLanguage(listener) {
    listeners.push(listener);
}

/** @param {string} key */
const pageText = (key) => prefixes.map((prefix) => words.texts[prefix + key]).find(Boolean);

/** @param {string} key */
export const hasText = (key) => pageText(key) !== undefined;

/** One of the page's own texts. @param {string} key Its code, without the folder.
 * @param {import("./sentence.js").Arguments} args */
export function t(key, args = {}) {
    if (!hasText(key)) console.error(`no text for ${key}`); // which fails a browser test
    return render({ code: key, args }, pageText);
}

/** A page rewords a sentence that speaks of the command line. @param {string} code */
const daemonText = (code) => pageText(`reworded.${code}`) ?? words.texts[code];

/** One of the daemon's sentences; null if there is none, or a text is lacking.
 * @param {Sentence | null | undefined} sentence */
export const say = (sentence) =>
    sentence && [...codesIn(sentence)].every(daemonText) ? render(sentence, daemonText) : null;
