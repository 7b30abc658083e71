// The search in the site's bar. The names come as a script, at its first use.
import { el } from "../../report/page/dom.js";

/** @typedef {[name: string, detail: string, address: string]} Name */

const MOST_FOUND = 12;
/** Letters that Unicode does not take for another with an accent. @type {Record<string, string>} */
const PLAIN_LETTERS = { đ: "d", ð: "d", ł: "l", ø: "o", ı: "i", ß: "ss", æ: "ae", œ: "oe" };

/** Without case or accents. @param {string} text */
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "")
    .replace(/[đðłøıßæœ]/g, (letter) => PLAIN_LETTERS[letter]);

/**
 * Those that hold every word, in any order. Whole words come first, and then starts of words.
 * @param {{key: string, name: Name}[]} names @param {string} query
 */
function matching(names, query) {
    const words = fold(query).split(/\s+/).filter(Boolean);
    /** @param {string} key */
    const fit = (key) => words.reduce((sum, word) =>
        sum + Number(key.includes(` ${word}`)) + Number(key.includes(` ${word} `)), 0);
    return names.filter(({ key }) => words.every((word) => key.includes(word)))
        .map(({ key, name }) => ({ fit: fit(key), name }))
        .sort((a, b) => b.fit - a.fit).map(({ name }) => name);
}

class Search {
    /** @param {HTMLElement} box @param {HTMLInputElement} input @param {Element} found */
    constructor(box, input, found) {
        this._data = box.dataset;
        this._input = input;
        this._found = found;
        /** @type {{key: string, name: Name}[] | null} */
        this._names = null;
        /** @type {HTMLScriptElement | null} */
        this._script = null;
        this._waitsToOpen = false;
        document.addEventListener("names",
            (event) => this._take(/** @type {CustomEvent} */ (event)));
        document.addEventListener("click", ({ target }) => {
            if (target instanceof Node && !box.contains(target)) found.textContent = "";
        });
        input.addEventListener("focus", () => this._show());
        input.addEventListener("input", () => this._show());
        box.addEventListener("keydown", (event) => this._press(event));
        box.hidden = false;
    }

    /** After a failure, the next key tries again. */
    _load() {
        const src = `${this._data.root}${this._data.names}`;
        this._script = el("script", { src });
        this._script.addEventListener("error", () => (this._script = null));
        document.head.append(this._script);
    }

    /** @param {CustomEvent<Name[]>} event */
    _take({ detail }) {
        this._names = detail.map((name) => ({ key: ` ${fold(name[0])} `, name }));
        this._show();
        if (this._waitsToOpen) this._found.querySelector("a")?.click();
    }

    _show() {
        if (!this._script) this._load();
        this._found.textContent = "";
        if (!this._names || !this._input.value.trim()) return;
        const names = matching(this._names, this._input.value);
        for (const [name, detail, address] of names.slice(0, MOST_FOUND)) {
            const href = this._data.root + address;
            this._found.append(el("a", { href }, name, " ", el("span", {}, detail)));
        }
        const note = names.length > MOST_FOUND ? this._data.more : this._data.nothing;
        if (!names.length || names.length > MOST_FOUND)
            this._found.append(el("p", {}, note));
    }

    /** @param {KeyboardEvent} event */
    _press(event) {
        if (event.isComposing) return;
        const stops = [this._input, ...this._found.querySelectorAll("a")];
        const here = stops.findIndex((stop) => stop === event.target);
        if (event.key === "Enter" && here === 0) {
            this._waitsToOpen = !this._names;
            stops[1]?.click();
        } else if (event.key === "Escape") {
            this._input.value = "";
            this._input.focus();
            this._show();
        } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
            event.preventDefault();
            stops[here + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
        }
    }
}

const searchBox = document.querySelector(".search");
const searchInput = searchBox?.querySelector("input"), searchFound = searchBox?.lastElementChild;
if (searchBox instanceof HTMLElement && searchInput && searchFound)
    new Search(searchBox, searchInput, searchFound);
