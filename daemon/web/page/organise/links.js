// Shows a link as a QR code, and copies it.
import { button, el, setText, svg } from "../../report/dom.js";
import { openDialog } from "../common/dialog.js";
import { announce } from "../common/notices.js";
import { t } from "../common/words.js";

const MARGIN = 4; // the light modules that a scanner needs around a code
const COPIED_MS = 2000;

/** Whether a link opens only on the computer where gomokud runs. @param {string} url */
const isLocal = (url) =>
    /^(127\.[\d.]+|localhost|\[::1?\]|0\.0\.0\.0)$/.test(new URL(url).hostname);

/** @param {string} url */
export const localWarning = (url) =>
    isLocal(url) && el("p", { class: "notice" }, t("link.local", { host: new URL(url).hostname }));

/** @param {string[]} rows @param {string} label */
export function qrCode(rows, label) {
    const side = rows.length + 2 * MARGIN;
    const runs = rows.flatMap((row, y) => [...row.matchAll(/1+/g)]
        .map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`));
    return svg("svg", {
        class: "qr", viewBox: `${-MARGIN} ${-MARGIN} ${side} ${side}`, role: "img",
        "aria-label": t("link.qr", { name: label }),
    }, svg("path", { d: runs.join("") }));
}

/** Plain HTTP on a local Wi-Fi has no navigator.clipboard. @param {string} text
 * @param {HTMLElement} source The button; an open dialog makes all outside it inert. */
function copy(text, source) {
    const textarea = el("textarea", { class: "visually-hidden", readonly: true }, text);
    source.after(textarea);
    textarea.select();
    const copied = document.execCommand("copy");
    textarea.remove();
    source.focus();
    return copied;
}

/** @param {string} url @param {import("../../report/dom.js").Attributes} attributes */
export function copyButton(url, attributes = {}) {
    const node = button(t("link.copy"), () => {
        const said = t(copy(url, node) ? "link.copied" : "link.uncopied");
        setText(node, said);
        announce(said);
        setTimeout(() => setText(node, t("link.copy")), COPIED_MS);
    }, attributes);
    return node;
}

/** The link to hand out: his lasting one, unless he is no member.
 * @param {import("./types.js").PlayerLink} link @returns {import("./types.js").Link} */
export const bestLink = ({ url, qr, member_url, member_qr }) =>
    ({ url: member_url ?? url, qr: member_qr ?? qr });

/** @param {string} title @param {import("./types.js").Link} link @param {string} hint
 * @param {HTMLElement} [extra] Another button. */
export function showLink(title, { url, qr }, hint, extra) {
    const dialog = openDialog(title, el("p", { class: "soft" }, hint), localWarning(url),
        qrCode(qr, title), el("code", {}, url), el("div", { class: "buttons" },
            button(t("close"), () => dialog.close()), extra,
            copyButton(url, { class: "primary" })));
}
