// Light or dark: the browser's choice, until the user makes one.
import { recall, remember } from "./settings.js";

// theme.css keeps its dark colours under a media query. Rewriting that query switches them, and
// spares a second copy of every colour.
const darkRules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSMediaRule)
    .filter((rule) => rule.media.mediaText.includes("prefers-color-scheme: dark"));

export function isDark() {
    const chosen = recall("theme");
    return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

function applyTheme() {
    if (!recall("theme")) return;
    for (const rule of darkRules) rule.media.mediaText = isDark() ? "screen" : "not all";
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
}

export function toggleTheme() {
    remember("theme", isDark() ? "light" : "dark");
    applyTheme();
}

applyTheme();
