// Fills a page's <header id="header">: the way home, the offline notice, and the switches for the
// language and the theme. The theme is the browser's choice until the user makes one.
import { button, byId, el, fill, setText } from "../../report/dom.js";
import { guardAgainstDoubleTaps } from "./double-tap.js";
import { icon } from "./icons.js";
import { toast } from "./notices.js";
import { recall, remember } from "./storage.js";
import { language, languages, onLanguage, setLanguage, t } from "./words.js";

// theme.css keeps its dark colours under a media query. Rewriting that query switches them, and
// spares a second copy of every colour.
const darkRules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSMediaRule)
    .filter((rule) => rule.media.mediaText.includes("prefers-color-scheme: dark"));

function isDark() {
    const chosen = recall("theme");
    return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

function applyTheme() {
    if (!recall("theme")) return;
    for (const rule of darkRules) rule.media.mediaText = isDark() ? "screen" : "not all";
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
}

function toggleTheme() {
    remember("theme", isDark() ? "light" : "dark");
    applyTheme();
}

const notice = el("p", { class: "offline", role: "status" });

/** @param {boolean} online */
export function showOnline(online) {
    setText(notice, online ? "" : t("offline"));
}

/** @param {string} tag */
async function chooseLanguage(tag) {
    if (!await setLanguage(tag)) toast(t("offline"));
}

/** A button while there is one other language, and a menu for more. */
function languageSwitch() {
    const all = Object.entries(languages()), others = all.filter(([tag]) => tag !== language());
    const attributes = { class: "quiet", "data-key": "language" };
    if (others.length === 1) {
        const [[tag, name]] = others;
        return button(name, () => chooseLanguage(tag), { ...attributes, lang: tag });
    }
    return el("select", {
        ...attributes, "aria-label": t("header.language"),
        onchange: (event) => chooseLanguage(event.target.value),
    }, ...all.map(([tag, name]) =>
        el("option", { value: tag, lang: tag, selected: tag === language() }, name)));
}

/** @param {() => void} redraw */
function themeSwitch(redraw) {
    const toggle = () => {
        toggleTheme();
        redraw();
    };
    return button(icon("theme"), toggle, {
        class: "quiet square", "data-key": "theme",
        "aria-label": t("header.dark"), "aria-pressed": String(isDark()),
    });
}

/** @param {Node[]} extras The page's own switches. */
export function startHeader(...extras) {
    const draw = () => {
        document.documentElement.lang = language();
        showOnline(!notice.textContent);
        fill(byId("header"), el("a", { class: "brand", href: "./" }, "gomokud"), notice,
            languageSwitch(), ...extras, themeSwitch(draw));
    };
    guardAgainstDoubleTaps();
    applyTheme();
    onLanguage(draw);
    draw();
}
