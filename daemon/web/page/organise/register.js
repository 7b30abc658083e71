// The screen of the register: every member, his lasting link, and putting right who is who.
import { button, el } from "../../report/dom.js";
import { t } from "../common/words.js";
import { change, query } from "./commands.js";
import { action, askForm, field, input, inRow, labelsOf, openMenu, select } from "./forms.js";
import { showLink } from "./links.js";
import { detailsOf, matching, MOST_LISTED, searchBox } from "./members.js";
import { printCard } from "./print.js";
import { propose, showRefusal } from "./propose.js";
import { part, show } from "./redraw.js";

/** @typedef {import("./types.js").Member} Member */

const heading = el("div");
const list = el("ol", { class: "players card" });
const foot = el("div");
const screen = el("div", { class: "stack" }, heading, list, foot);
/** @type {Member[]} */
let members = [];
let sought = "";

/** @param {import("./types.js").Link & {name: string}} link */
const showCard = (link) => showLink(link.name, link, t("link.hint"),
    button(t("card.print"), () => printCard(link), { "data-key": "print-card" }));

/** @param {Member} member */
function merge({ name: player, engine }) {
    const others = members.filter((each) => each.name !== player && each.engine === engine);
    const into = select("into", [["", ""],
        ...others.map(({ name }) => /** @type {[string, string]} */ ([name, name]))]);
    into.required = true;
    askForm(labelsOf("merge", player), [field(t("merge.into"), into)],
        (chosen) => propose("merge-players", { player, ...chosen }));
}

/** @param {string} player @param {string[]} tournaments The oldest first. */
export function split(player, tournaments) {
    /** @type {import("./forms.js").Choices} */
    const choices = tournaments.map((name) => [name, name]);
    askForm(labelsOf("split", player), [
        field(t("split.tournament"), select("tournament", choices.reverse())),
        field(t("split.name"), input("name", { value: player, required: true, maxlength: 200 })),
    ], (chosen) => propose("split-player", { player, ...chosen }));
}

/** @param {Member} member */
function openMemberMenu(member) {
    const { name: player, engine, tournaments } = member;
    const renew = () => askForm(labelsOf("renew", player), [],
        async () => showCard(await change("renew", { player, member: true })));
    openMenu(player, [
        action("merge", () => merge(member)),
        tournaments.length > 1 && action("split", () => split(player, tournaments)),
        !engine && action("renew", renew),
    ]);
}

/** @param {Member} member */
function row(member) {
    const { name } = member;
    return el("li", { class: "active" },
        el("div", { class: "who" }, el("strong", {}, name),
            el("span", { class: "hint" }, detailsOf(member))),
        el("div", { class: "buttons" },
            !member.engine && button(t("link.show"),
                () => query("link", { player: name }).then(showCard, showRefusal),
                inRow("link.show", name)),
            button(t("more"), () => openMemberMenu(member), inRow("more", name))));
}

function showMembers() {
    const found = matching(members, sought), count = found.length - MOST_LISTED;
    show(list, found.slice(0, MOST_LISTED).map((member) => part(member, () => row(member))));
    list.hidden = found.length === 0;
    const said = count > 0 ? t("register.more", { count }) : list.hidden && t("register.nobody");
    show(foot, [said !== false && part(said, () => el("p", { class: "empty" }, said))]);
}

/** @param {Member[]} register */
export function registerScreen(register) {
    members = register;
    show(heading, [part(null, () => el("div", { class: "stack" }, el("h1", {}, t("register")),
        el("p", { class: "soft" }, t("register.hint")), searchBox(sought, (typed) => {
            sought = typed;
            showMembers();
        })))]);
    showMembers();
    return screen;
}
