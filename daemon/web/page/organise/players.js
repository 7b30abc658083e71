// The tab of the players: who is in, who is here, and each one's link.
import { button, el } from "../common/dom.js";
import { t } from "../common/words.js";
import { act } from "./commands.js";
import { tick } from "./fields.js";
import { copyButton, showLink } from "./links.js";
import { part, show } from "./parts.js";
import { enterLate, openPlayerMenu } from "./player-actions.js";

/** @typedef {import("./types.js").Tournament} Tournament */
/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./types.js").Link} Link */

const toolbar = el("div");
const list = el("ol", { class: "players card" });
const tab = el("div", { class: "stack" }, toolbar, list);

/** @type {Tournament} A menu opens on the newest facts, however old its button is. */
let latest;

/** @param {string} tournament @param {Entry} entry */
function checkIn(tournament, { name, checked_in }) {
    /** @param {{target: HTMLInputElement}} event */
    const onchange = async ({ target }) => {
        const done = await act("check-in", { tournament, player: name, undo: !target.checked });
        if (!done) target.checked = checked_in;
    };
    return tick({ checked: checked_in, onchange, "data-key": `here ${name}`,
        "aria-label": `${t("player.here")}: ${name}` }, t("player.here"));
}

/** @param {Entry} entry */
const particulars = ({ engine, rating, club, byes }) => [
    engine && t("player.engine"), rating, club,
    byes.length > 0 && t("player.byes", { rounds: byes.join(", ") }),
].filter(Boolean).join(" · ");

/** @param {Entry} entry @param {Link | undefined} link @param {boolean} checksIn */
function row(entry, link, checksIn) {
    const { name, status, engine } = entry;
    /** @param {string} key */
    const labelled = (key) =>
        ({ class: "quiet", "data-key": `${key} ${name}`, "aria-label": `${t(key)}: ${name}` });
    return el("li", { class: status },
        el("div", { class: "who" }, el("strong", {}, name), " ",
            status !== "active" && el("span", { class: "badge" }, t(`status.${status}`)),
            entry.trouble && el("span", { class: "badge trouble" }, t("trouble.badge")),
            el("span", { class: "hint" }, particulars(entry))),
        el("div", { class: "buttons" },
            checksIn && !engine && status === "active" && checkIn(latest.tournament, entry),
            link && copyButton(link.url, labelled("link.copy")),
            link && button(t("link.show"), () => showLink(name, link, t("link.hint")),
                labelled("link.show")),
            button(t("more"), () => openPlayerMenu(latest, entry), labelled("more"))));
}

/** @param {import("./types.js").Event} event */
export function playersTab({ tournament: status, links }) {
    latest = status;
    const { tournament, takes_entries } = status;
    const checksIn = status.check_in && status.state === "waiting";
    const watch = () => showLink(t("spectators"), links.spectators, t("spectators.hint"));
    show(toolbar, [part([tournament, takes_entries, links.spectators.url], () =>
        el("div", { class: "buttons toolbar" },
            takes_entries && button(t("enter"), () => enterLate(tournament), { "data-key": "add" }),
            button(t("cards.print"), () => print(), { "data-key": "print" }),
            button(t("spectators"), watch, { "data-key": "spectators" })))]);
    const linkOf = new Map(links.links.map((link) => [link.name, link]));
    show(list, status.entries.map((entry) => {
        const link = linkOf.get(entry.name);
        return part([tournament, entry, link?.url, checksIn], () => row(entry, link, checksIn));
    }));
    return tab;
}
