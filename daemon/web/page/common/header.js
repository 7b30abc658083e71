// Fills a page's <header id="header">: the way home, the offline notice and the switches.
import { button, byId, el, fill, setText } from "./dom.js";
import { language, onLanguage, setLanguage, t } from "./i18n.js";
import { icon } from "./icons.js";
import { applyTheme, isDark, toggleTheme } from "./theme.js";

const notice = el("p", { class: "offline", role: "status" });

/** @param {boolean} online */
export function showOnline(online) {
    setText(notice, online ? "" : t("offline"));
}

function languageSwitch() {
    const other = language() === "en" ? "vi" : "en";
    return button(t("header.language"), () => setLanguage(other),
        { class: "quiet", lang: other, "data-key": "language" });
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
    applyTheme();
    onLanguage(draw);
    draw();
}
