// The page behind the QR code on the wall. A newcomer types a name, and a member whose page has
// been open on this phone joins with one tap. Either goes on to his own page.
import { button, byId, el, fill } from "../../report/dom.js";
import { linkToken, OUT_OF_REACH, request, statusOf } from "../common/api.js";
import { startHeader } from "../common/header.js";
import { recall, remember } from "../common/storage.js";
import { loadWords, onLanguage, t } from "../common/words.js";
import { refusalText } from "./actions.js";

const RETRY_MS = 5000;

const name = el("input", { name: "name", required: true, maxlength: 200, autocomplete: "name" });
const club = el("input", { name: "club", maxlength: 200, autocomplete: "off" });
const problem = el("p", { class: "problem", role: "alert" });

/** @type {{tournament: string, open: boolean} | "unreached" | "bad-code"} */
let status = "unreached";
/** @type {{token: string, name: string} | null} */
let member = null;
let isSending = false;

/** @param {() => Promise<string>} send It gives his own token. */
async function enter(send) {
    if (isSending) return;
    isSending = true;
    fill(problem);
    try {
        const token = await send();
        remember("member", token);
        location.assign(`play#${token}`);
    } catch (error) {
        const refusal = /** @type {import("../common/api.js").ApiError} */ (error);
        fill(problem, OUT_OF_REACH.includes(refusal.status) ? t("sign-up.unsent")
            : await refusalText(refusal));
        isSending = false;
    }
}

/** @param {Event} event */
function signUp(event) {
    event.preventDefault();
    const body = { name: name.value, club: club.value };
    enter(async () =>
        (await request("api/sign-up", { token: linkToken(), body })).url.split("#").pop());
}

/** @param {string} token @param {string} tournament */
const join = (token, tournament) => enter(async () => {
    await request("api/me", { token, body: { action: "join", tournament } }).catch((error) => {
        if (error.refusal.code !== "already-entered") throw error;
    });
    return token;
});

/** @param {string} tournament */
function formParts(tournament) {
    const known = member;
    return [
        known && button(t("sign-up.join-as", { name: known.name }),
            () => join(known.token, tournament), { class: "primary", "data-key": "join" }),
        el("p", { class: "soft" }, t(known ? "sign-up.or-new" : "sign-up.hint")),
        el("form", { class: "stack sign-up", onsubmit: signUp },
            el("label", {}, t("sign-up.name"), name), el("label", {}, t("sign-up.club"), club),
            el("button", { class: !known && "primary", "data-key": "sign-up" }, t("sign-up"))),
        problem,
    ];
}

function draw() {
    if (typeof status === "string") {
        fill(byId("main"), el("h1", {}, t(status === "bad-code" ? "sign-up.bad-code" : "loading")));
        return;
    }
    const own = member && el("a", { class: "button", href: `play#${member.token}` }, member.name);
    fill(byId("main"), el("h1", {}, status.tournament),
        ...status.open ? formParts(status.tournament) : [el("p", {}, t("sign-up.closed")), own]);
}

async function findMember() {
    const token = recall("member");
    const me = token && await request("api/me", { token }).catch(() => null);
    return token && me?.member ? { token, name: me.member.name } : null;
}

/** It looks again until sign-up is open, which the organiser may yet do. */
async function look() {
    member = await findMember();
    status = await request("api/sign-up", { token: linkToken() })
        .catch((error) => [401, 403].includes(statusOf(error)) ? "bad-code" : "unreached");
    draw();
    if (typeof status === "string" ? status === "unreached" : !status.open)
        setTimeout(look, RETRY_MS);
}

loadWords("common", "play").then(() => {
    startHeader();
    onLanguage(draw);
    look();
});
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", (event) => event.persisted && location.reload());
