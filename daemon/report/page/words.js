// The script's texts, which html/games.c puts into the page in the report's language.

/** @type {Record<string, string>} */
const TEXTS = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

/** @param {string} code @param {Record<string, string | number>} args */
export function t(code, args = {}) {
    return (TEXTS[code] ?? code).replace(/\{(\w+)\}/g, (_, name) => String(args[name]));
}

/** For the texts that name a colour. Under caro they are X and O. */
export const COLOURS = { black: t("colour-black"), white: t("colour-white") };
