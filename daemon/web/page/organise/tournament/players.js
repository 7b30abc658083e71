// The tab of the players: who is in, who is here, each one's link, and what may be done about one.
import { button, el } from "../../../report/dom.js";
import { groupsOf, groupTitle, sexName } from "../../common/standings.js";
import { t } from "../../common/words.js";
import { change } from "../commands.js";
import { action, askForm, field, input, inRow, labelsOf, openMenu, reasonField, select, tick,
    whole } from "../forms.js";
import { bestLink, copyButton, showLink } from "../links.js";
import { printCards } from "../print.js";
import { act, propose, proposeSettings } from "../propose.js";
import { part, show } from "../redraw.js";
import { split } from "../register.js";
import { foldedSection } from "../setup/fields.js";
import { authorLine, authorsPanel, replaceVersion } from "./authors.js";
import { stageDetails } from "./finals.js";
import { setSignUp, signUpPanel } from "./sign-up.js";
import { teamRow } from "./teams.js";

/** @typedef {import("../types.js").Tournament} Tournament */
/** @typedef {import("../types.js").Entry} Entry */
/** @typedef {import("../types.js").Link} Link */

/** @typedef {{tournament: string, player: string}} Who */

/** @type {Map<string, import("../types.js").PlayerLink>} */
let linkOf = new Map();

/** @param {string | null} [team] */
const teamField = (team) => el("div", {},
    field(t("team"), input("club", { maxlength: 200, value: team, required: true, list: "teams" })),
    el("datalist", { id: "teams" },
        ...(latest.teams ?? []).map(({ name }) => el("option", { value: name }))));

/** @param {number | null} [rating] @param {string | null} [club] */
const ratingAndClubFields = (rating, club) => [
    field(t("enter.rating"), whole("rating", 1, 9999, { value: rating })),
    latest.teams ? teamField(club)
        : field(t("enter.club"), input("club", { maxlength: 200, value: club })),
];

/** @param {Entry} [entry] Absent for a newcomer. */
const detailFields = (entry) => [
    .../** @type {const} */ (["category", "country", "id"]).map((key) =>
        field(t(`detail.${key}`), input(key, { maxlength: 200, value: entry?.[key] }))),
    field(t("detail.sex"),
        select("sex", [["", "–"], ["F", sexName("F")], ["M", sexName("M")]], entry?.sex)),
    field(t("detail.born"), input("born", { placeholder: "2014-03-25" }),
        entry && t("detail.born.hint")),
];

/** @param {import("../forms.js").Values} typed */
const emptyAsNull = (typed) =>
    Object.fromEntries(Object.entries(typed).map(([key, value]) => [key, value || null]));

/** @param {string | null} [chosen] */
const groupField = (chosen) => field(t("setup.group"), select("group", [["", t("group.any")],
    ...groupsOf(latest.entries).map((group) => /** @type {[string, string]} */ (
        [group, groupTitle(group)]))], chosen ?? ""));

/** @param {Who} who @param {Entry} entry */
const changeGroup = (who, entry) => askForm({ ...labelsOf("move", who.player), confirm: t("save") },
    [groupField(entry.group)],
    ({ group }) => proposeSettings({ ...who, settings: { group: group || null } }));

const enterLabel = () => t(latest.submissions ? "authors.add" : "enter");

/** @param {Entry} entry */
const linkHint = ({ author }) => t(author ? "authors.link.hint" : "link.hint");

/** @param {string} tournament */
function enterLate(tournament) {
    askForm({ title: enterLabel(), confirm: t("enter.confirm") }, [
        field(t("column.name"), input("player", { required: true })),
        ...ratingAndClubFields(), groupsOf(latest.entries).length > 0 && groupField(),
        foldedSection("setup.more", ...detailFields()),
    ], (typed) => propose("enter",
        { tournament, ...emptyAsNull(typed), rating: Number(typed.rating) || null }));
}

/** @param {"withdraw" | "disqualify"} command @param {Who} who */
const takeOut = (command, who) => askForm(labelsOf(command, who.player), [reasonField()],
    ({ reason }) => propose(command, { ...who, reason: reason || null }));

/** @param {Who} who @param {number} next The first round that has not begun. */
const askBye = (who, next) => askForm(labelsOf("bye", who.player),
    [field(t("column.round"), whole("round", next, 99, { value: next, required: true }))],
    ({ round }) => propose("bye", { ...who, round: Number(round) }));

/** Both this tournament's link and his lasting one. @param {Who} who */
const renew = (who) => askForm(labelsOf("renew", who.player), [], async () => {
    const own = await change("renew", who);
    const isMember = linkOf.get(who.player)?.member_url;
    showLink(who.player, isMember ? await change("renew", { ...who, member: true }) : own,
        t("link.hint"));
});

/** @param {Who} who */
const rename = (who) => askForm(labelsOf("rename", who.player),
    [field(t("rename.name"), input("name", { value: who.player, required: true, maxlength: 200 }))],
    ({ name }) => propose("rename", { ...who, name }));

/** @param {Who} who @param {Entry} entry */
function changeDetails(who, entry) {
    askForm({ ...labelsOf("details", who.player), confirm: t("save") }, [
        el("div", { class: "fields" }, ...ratingAndClubFields(entry.rating, entry.club),
            ...detailFields(entry)),
    ], ({ born, ...typed }) =>
        proposeSettings({ ...who, settings: { ...emptyAsNull(typed), ...born && { born } } }));
}

/** @param {Who} who */
const remove = (who) => act("remove", who, { labels: labelsOf("remove", who.player) });

/** @param {Tournament} status @param {Entry} entry */
function openPlayerMenu({ tournament, format, state, round, round_waits, last_round }, entry) {
    const who = { tournament, player: entry.name };
    const next = round_waits ? round : last_round + 1;
    const plays = entry.status === "active" && state !== "finished";
    openMenu(entry.name, [
        action("rename", () => rename(who)),
        action("details", () => changeDetails(who, entry)),
        !!entry.group && !latest.has_results && action("move", () => changeGroup(who, entry)),
        plays && format === "swiss" && action("bye", () => askBye(who, next)),
        ...entry.byes.filter((off) => off >= next).map((off) => ({
            label: t("bye.undo", { round: off }),
            run: () => act("bye", { ...who, round: off, undo: true }),
        })),
        entry.status === "withdrawn" && action("return", () => act("enter", who)),
        !entry.engine && linkOf.get(entry.name)?.new === false
            && action("split", () => split(entry.name, [tournament])),
        plays && !!entry.author && !!latest.submissions?.open
            && action("replace",
                () => replaceVersion(entry.name, linkOf.get(entry.name)?.url ?? "")),
        entry.engine && latest.has_results && !["swiss", "knockout"].includes(format)
            && action("replay",
                () => act("replay", who, { labels: labelsOf("replay", who.player) })),
        (!entry.engine || !!entry.author) && action("renew", () => renew(who)),
        state !== "finished" && action("remove", () => remove(who)),
        plays && action("withdraw", () => takeOut("withdraw", who)),
        entry.status !== "disqualified" && action("disqualify", () => takeOut("disqualify", who)),
    ]);
}

const toolbar = el("div", { class: "stack" });
const list = el("ol", { class: "players card" });
const tab = el("div", { class: "stack" }, toolbar, list);

/** @type {Tournament} A menu opens on the newest state, however old its button is. */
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
const details = (entry) => [
    ...stageDetails(entry), entry.engine && !entry.author && t("player.engine"), entry.rating,
    entry.club, entry.category,
    entry.byes.length > 0 && t("player.byes", { rounds: entry.byes.join(", ") }),
].filter(Boolean).join(" · ");

/** @param {Entry} entry @param {Link | undefined} link @param {boolean} checksIn */
function row(entry, link, checksIn) {
    const { name, status, engine } = entry;
    return el("li", { class: status },
        el("div", { class: "who" }, el("strong", {}, name), " ",
            status !== "active" && el("span", { class: "badge" }, t(`status.${status}`)),
            entry.trouble && el("span", { class: "badge trouble" }, t("trouble.badge")),
            el("span", { class: "hint" }, details(entry)), authorLine(entry)),
        el("div", { class: "buttons" },
            checksIn && !engine && status === "active" && checkIn(latest.tournament, entry),
            link && copyButton(link.url, inRow("link.copy", name)),
            link && button(t("link.show"), () => showLink(name, link, linkHint(entry)),
                inRow("link.show", name)),
            button(t("more"), () => openPlayerMenu(latest, entry), inRow("more", name))));
}

/** @param {import("../types.js").Event} event */
export function playersTab({ tournament: status, links }) {
    if (!links) return null;
    latest = status;
    const { tournament, takes_entries } = status;
    const checksIn = status.check_in && status.state === "waiting";
    const watch = () => showLink(t("spectators"), links.spectators, t("spectators.hint"));
    const canOpen = status.state === "waiting" && !status.sign_up && !status.submissions;
    const shown = [tournament, takes_entries, canOpen, links.spectators.url];
    show(toolbar, [signUpPanel(status, links), authorsPanel(status), part(shown, () =>
        el("div", { class: "buttons toolbar" },
            takes_entries
                && button(enterLabel(), () => enterLate(tournament), { "data-key": "add" }),
            canOpen && button(t("sign-up.open"), () => setSignUp(tournament, true),
                { "data-key": "open-sign-up" }),
            button(t("cards.print"), () => printCards(latest), { "data-key": "print" }),
            button(t("spectators"), watch, { "data-key": "spectators" })))]);
    linkOf = new Map(links.links.map((link) => [link.name, link]));
    /** @param {Entry} entry */
    const entryPart = (entry) => {
        const given = linkOf.get(entry.name), link = given && bestLink(given);
        return part([tournament, entry, link?.url, checksIn], () => row(entry, link, checksIn));
    };
    const isOver = status.state === "finished";
    show(list, status.teams?.flatMap(({ name }) => [
        part([tournament, name, isOver], () => teamRow(name, isOver, () => latest)),
        ...status.entries.filter(({ club }) => club === name).map(entryPart),
    ]) ?? status.entries.map(entryPart));
    list.hidden = status.entries.length === 0;
    return tab;
}
