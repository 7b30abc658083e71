// Finding members of the register, and picking them for a new tournament.
import { button, el, fill, last, setText } from "../../report/dom.js";
import { ask } from "../common/dialog.js";
import { t } from "../common/words.js";
import { query } from "./commands.js";
import { input, tick } from "./forms.js";
import { showRefusal } from "./propose.js";

/** @typedef {import("./types.js").Member} Member */

export const MOST_LISTED = 200;
const RECENT_TOURNAMENTS = 3;

/** Without letter case or accents. @param {string} text */
const folded = (text) =>
    text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "").replace(/đ/g, "d");

/** By name, club or id. @param {Member[]} members @param {string} sought */
export function matching(members, sought) {
    const wanted = folded(sought.trim());
    return members.filter(({ name, club, id }) =>
        !wanted || folded([name, club, id].join("\n")).includes(wanted));
}

/** @param {Member} member */
export const detailsOf = ({ engine, club, id, tournaments }) => [
    engine && t("player.engine"), club, id,
    t("register.played", { count: tournaments.length, name: last(tournaments) ?? "" }),
].filter(Boolean).join(" · ");

/** @param {string} value @param {(typed: string) => void} onTyped */
export const searchBox = (value, onTyped) => input("", {
    type: "search", value, placeholder: t("register.search"), "aria-label": t("register.search"),
    "data-key": "search", oninput: (event) => onTyped(event.target.value),
});

/** Resolves to those whom he has picked, or to null if he backs out.
 * @param {Member[]} people @param {string[]} before @param {string[]} tournaments Oldest first. */
async function pick(people, before, tournaments) {
    const picked = new Set(before.filter((name) => people.some((each) => each.name === name)));
    const list = el("div", { class: "picks" }), count = el("p", { role: "status" });
    let sought = "";
    const tell = () => setText(count, t("pick.count", { count: picked.size }));
    /** @param {Member} member */
    const row = (member) => tick({ checked: picked.has(member.name), onchange({ target }) {
        picked[target.checked ? "add" : "delete"](member.name);
        tell();
    } }, member.name, detailsOf(member));
    function draw() {
        const found = matching(people, sought), more = found.length - MOST_LISTED;
        fill(list, ...found.slice(0, MOST_LISTED).map(row),
            more > 0 && el("p", { class: "hint" }, t("register.more", { count: more })));
        tell();
    }
    /** @param {string} name */
    const playersOf = (name) => people.filter((each) => each.tournaments.includes(name));
    const recent = tournaments.filter((name) => playersOf(name).length > 0)
        .slice(-RECENT_TOURNAMENTS).reverse().map((name) => button(t("pick.all", { name }), () => {
            for (const each of playersOf(name)) picked.add(each.name);
            draw();
        }));
    const clear = button(t("pick.none"), () => {
        picked.clear();
        draw();
    }, { class: "quiet" });
    const search = searchBox("", (typed) => {
        sought = typed;
        draw();
    });
    draw();
    return await ask({ title: t("pick"), confirm: t("pick.confirm") },
        el("div", { class: "buttons" }, ...recent, clear), search, list, count)
        ? [...picked] : null;
}

/** @param {string | undefined} value That of the picker's control. @returns {string[]} */
export const pickedIn = (value) => value ? value.split("\n") : [];

/** A button, and the hidden control `members` that it fills.
 * @param {() => string[]} tournaments Gives their names, the oldest first. */
export function memberPicker(tournaments) {
    const control = input("members", { type: "hidden" });
    async function open() {
        /** @type {{players: Member[]}} */
        const { players } = await query("players");
        const people = players.filter((each) => !each.engine);
        const picked = await pick(people, pickedIn(control.value), tournaments());
        if (!picked) return;
        control.value = picked.join("\n");
        control.dispatchEvent(new Event("input", { bubbles: true }));
    }
    return [button(t("pick"), () => open().catch(showRefusal), { "data-key": "pick" }), control];
}
