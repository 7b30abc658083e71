// The screen of one tournament: its heading, the next step, and a tab for each side of the job.
import { el } from "../common/dom.js";
import { t } from "../common/words.js";
import { correctionsTab } from "./corrections.js";
import { controls, nextStep, troubledEntries } from "./next-step.js";
import { pairingsTab } from "./pairings.js";
import { playersTab } from "./players.js";
import { part, show } from "./redraw.js";
import { linkTo, route } from "./route.js";
import { standingsTab } from "./standings.js";
import { describe } from "./text.js";

/** @typedef {import("./types.js").Tournament} Tournament */

/** @type {Record<string, (event: import("./types.js").Event) => HTMLElement>} */
const TABS = {
    players: playersTab, pairings: pairingsTab, standings: standingsTab,
    corrections: correctionsTab,
};
/** @type {Record<string, string>} */
const FIRST_TAB = { waiting: "players", finished: "standings" };

const top = el("div", { class: "stack" });
const panel = el("div");
const screen = el("div", { class: "stack" }, top, panel);
let tab = "";

export const currentTab = () => tab;

/** @param {Tournament} tournament */
function heading(tournament) {
    const { tournament: name, state } = tournament;
    return part([name, state, describe(tournament)], () => el("div", { class: "bar" },
        el("div", {},
            el("div", { class: "title" }, el("h1", {}, name),
                el("span", { class: `badge ${state}` }, t(`state.${state}`))),
            el("p", { class: "soft" }, describe(tournament))),
        controls(tournament)));
}

/** @param {string} name */
const tabs = (name) => part([name, tab], () =>
    el("nav", { class: "tabs", "aria-label": t("tabs") }, ...Object.keys(TABS).map((each) =>
        linkTo({ t: name, tab: each },
            { "aria-current": each === tab && "page", "data-key": `tab ${each}` },
            t(`tab.${each}`)))));

/** @param {import("./types.js").Event} event */
export function tournamentScreen(event) {
    const { tournament } = event;
    tab = Object.keys(TABS).find((each) => each === route().tab)
        ?? FIRST_TAB[tournament.state] ?? "pairings";
    show(top, [heading(tournament), nextStep(event), troubledEntries(tournament),
        tabs(tournament.tournament)]);
    const content = TABS[tab](event);
    if (panel.firstChild !== content) panel.replaceChildren(content);
    return screen;
}
