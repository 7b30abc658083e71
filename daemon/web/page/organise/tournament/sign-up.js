// The organiser's side of sign-up: the code for the wall, and opening and closing it.
import { button, el } from "../../../report/dom.js";
import { t } from "../../common/words.js";
import { change } from "../commands.js";
import { askForm, labelsOf } from "../forms.js";
import { copyButton, localWarning, qrCode } from "../links.js";
import { printPoster } from "../print.js";
import { act } from "../propose.js";
import { part } from "../redraw.js";

/** @param {string} tournament @param {boolean} isOpen */
export const setSignUp = (tournament, isOpen) =>
    act("set", { tournament, settings: { sign_up: isOpen } });

/** @param {string} tournament */
const renewCode = (tournament) =>
    askForm(labelsOf("sign-up.renew"), [], () => change("renew", { tournament, sign_up: true }));

/** @param {import("../types.js").Tournament} status @param {import("../types.js").Links} links */
export function signUpPanel({ tournament, sign_up }, { sign_up: link }) {
    if (!sign_up || !link) return false;
    return part([tournament, link.url], () => el("section", { class: "card sign-up" },
        qrCode(link.qr, t("sign-up")),
        el("div", { class: "stack" }, el("h2", {}, t("sign-up")),
            el("p", { class: "soft" }, t("sign-up.hint")), localWarning(link.url),
            el("code", {}, link.url),
            el("div", { class: "buttons" },
                button(t("sign-up.print"), () => printPoster(tournament, link),
                    { "data-key": "poster" }),
                copyButton(link.url),
                button(t("sign-up.renew"), () => renewCode(tournament), { "data-key": "new-code" }),
                button(t("sign-up.close"), () => setSignUp(tournament, false),
                    { "data-key": "close-sign-up" })))));
}
