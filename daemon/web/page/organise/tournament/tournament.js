// The screen of one tournament: its heading, the next step, and a tab for each side of the job.
import { button, el, fill } from "../../../report/dom.js";
import { bracket } from "../../common/bracket.js";
import { t } from "../../common/words.js";
import { part, show } from "../redraw.js";
import { addressOf, linkTo, tabOf, TABS } from "../route.js";
import { describe } from "../text.js";
import { correctionsTab } from "./corrections.js";
import { controls, nextStep, troubledEntries } from "./next-step.js";
import { pairingsTab } from "./pairings.js";
import { playersTab } from "./players.js";
import { settingsTab } from "./settings.js";
import { standingsTab } from "./standings.js";

/** @typedef {import("../types.js").Event} Event */
/** @typedef {import("../types.js").Tournament} Tournament */

const top = el("div", { class: "stack" });
const panel = el("div");
const screen = el("div", { class: "stack" }, top, panel);
const bracketPanel = el("div");
const loading = el("p", { class: "empty" });

/** @param {Event} event */
function bracketTab({ tournament: { tournament }, report }) {
    if (!report) return null;
    /** @param {{round: number}} match */
    const linkOf = ({ round }) =>
        addressOf({ t: tournament, tab: "pairings", round: String(round) });
    show(bracketPanel, [part([tournament, report.bracket, report.ties ?? report.matches], () => {
        const drawing = bracket(report, linkOf);
        if (!drawing) return el("p", { class: "empty" }, t("pairings.none"));
        return el("div", { class: "stack" }, el("div", { class: "buttons toolbar" },
            button(t("bracket.print"), () => print(), { "data-key": "print" })), drawing);
    })]);
    return bracketPanel;
}

/** Each gives null while what it shows is being fetched.
 * @type {Record<string, (event: Event) => HTMLElement | null>} */
const PANELS = {
    players: playersTab, pairings: pairingsTab, bracket: bracketTab, standings: standingsTab,
    corrections: correctionsTab, settings: settingsTab,
};

/** @param {Tournament} tournament */
function heading(tournament) {
    const { tournament: name, state } = tournament;
    return part([name, state, describe(tournament)], () => el("div", { class: "bar" },
        el("div", {},
            el("div", { class: "title" }, el("h1", {}, name), " ",
                el("span", { class: `badge ${state}` }, t(`state.${state}`))),
            el("p", { class: "soft" }, describe(tournament))),
        controls(tournament)));
}

/** @param {Tournament} status */
function tabs(status) {
    const shown = TABS.filter((each) => each !== "bracket" || status.bracket);
    const name = status.tournament, tab = tabOf(status);
    return part([name, tab, shown], () =>
        el("nav", { class: "tabs", "aria-label": t("tabs") }, ...shown.map((each) =>
            linkTo({ t: name, tab: each },
                { "aria-current": each === tab && "page", "data-key": `tab ${each}` },
                t(`tab.${each}`)))));
}

/** @param {Event} event */
export function tournamentScreen(event) {
    const { tournament } = event;
    show(top,
        [heading(tournament), nextStep(event), troubledEntries(tournament), tabs(tournament)]);
    loading.textContent = t("loading");
    const content = PANELS[tabOf(tournament)](event) ?? loading;
    if (panel.firstChild !== content) fill(panel, content);
    return screen;
}
