// The tab of the settings: those in force, in the form that made them. Only what the organiser has
// changed there is sent, so a tournament from a file keeps all that the form cannot say.
import { button, el, fill } from "../../../report/dom.js";
import { t } from "../../common/words.js";
import { field, input, submit } from "../forms.js";
import { proposeSettings } from "../propose.js";
import { part, show } from "../redraw.js";
import { go } from "../route.js";
import { draftForm, draftOf, keepDraft, showHints, tryAsTyped } from "../setup/draft.js";
import { all, CLOCK_KEYS, controlValues, foldedSection, keysOf, nameField, settingsSections,
    setValues, valuesFor } from "../setup/fields.js";
import { settingName, settingText } from "../text.js";
import { deleteTournament, finish } from "./endings.js";

/** @typedef {import("../forms.js").Values} Values */
/** @typedef {import("../types.js").Tournament} Tournament */

/** They name a file or a program, which nothing may over HTTP. */
const FILE_KEYS = ["book", "roster", "pairing_program"];

const tab = el("div", { class: "stack" });
/** @type {Tournament} */
let latest;
/** @type {HTMLFormElement} */
let form;
/** The form's keys before he touched it. @type {Values} */
let inForce;
/** @type {import("../setup/draft.js").Trial} */
let trial = {};
let resets = 0;

const draftName = () => `of ${latest.tournament}`;

/** @returns {[key: string, value: string][]} */
const changes = () => Object.entries(keysOf(controlValues(form)))
    .filter(([key, value]) => value !== (inForce[key] ?? valuesFor(latest.settings)[key] ?? "")
        || (["best_of", "games"].includes(key) && !(key in inForce)));

/** A clock goes whole, since the default of one of its keys depends on another. */
function parameters() {
    const changed = changes(), keys = keysOf(controlValues(form));
    const clock = changed.some(([key]) => CLOCK_KEYS.includes(key)) ? CLOCK_KEYS : [];
    const settings = [...changed, ...clock.map((key) => [key, keys[key]])]
        .map(([key, value]) => [key, value || null]);
    return { tournament: latest.tournament, settings: Object.fromEntries(settings) };
}

const trials = tryAsTyped("set", (newest) => {
    trial = newest;
    showHints(form, trial);
});

function update() {
    setValues(form, {});
    showHints(form, trial);
    const changed = changes();
    fill(all(form, "#changes")[0], ...changed.map(([key, value]) => el("li", {},
        el("span", { class: "hint" }, settingName(key)),
        `${settingText(key, inForce[key])} → ${settingText(key, value)}`)),
    changed.length === 0 && el("li", { class: "soft" }, t("settings.unchanged")));
    for (const control of all(form, ".summary button")) control.disabled = changed.length === 0;
    const isAboutRounds = changed.some(([key]) => ["rounds", "format"].includes(key));
    trials.typed(isAboutRounds ? { ...parameters(), force: true } : null);
}

/** @param {string} draft */
function discard(draft) {
    keepDraft(draft, {});
    resets++;
}

/** Every key that the sections have no control for, as it is written in a file.
 * @param {HTMLElement[]} sections */
function otherSettings(sections) {
    const covered = sections.flatMap((it) => all(it, "[name]")).map(({ name }) => name);
    const values = valuesFor(latest.settings);
    const keys = Object.keys({ ...latest.setting_changes, ...latest.settings })
        .filter((key) => !covered.includes(key) && (!isLocked(key) || values[key]));
    return foldedSection("settings.other", ...keys.map((key) => field(key, input(key))));
}

/** @param {string} key */
const isLocked = (key) => latest.setting_changes[key] === "never" 
    || FILE_KEYS.includes(key.replace(/^(finals\.)+/, ""));

function summaryCard() {
    const problem = el("div", { class: "problem", role: "alert" });
    const draft = draftName();
    /** @param {{tournament: string}} answer */
    const moveOn = ({ tournament }) => {
        discard(draft);
        go({ t: tournament, tab: "settings" }, { replace: true });
    };
    const save = () => submit(form, problem, async () => {
        await trials.settled();
        await proposeSettings(parameters(), { moveOn });
    });
    const revert = () => {
        discard(draft);
        draw();
    };
    return el("div", { class: "card stack summary" }, el("h2", {}, t("settings.changes")),
        el("ul", { id: "changes" }), problem,
        button(t("settings.save"), save, { class: "primary", "data-key": "save" }),
        button(t("settings.discard"), revert, { "data-key": "discard" }),
        latest.has_results && el("p", { class: "hint" }, t("settings.locked")));
}

function buildForm() {
    const sections = [el("div", { class: "card" }, nameField()), ...settingsSections()];
    form = draftForm(draftName(), update,
        el("div", { class: "stack" }, ...sections, otherSettings(sections)), summaryCard());
    for (const control of all(form, "[name]").filter(({ name }) => isLocked(name))) {
        control.disabled = true;
        control.setAttribute("data-locked", "");
    }
    setValues(form, valuesFor(latest.settings), { extend: true });
    inForce = keysOf(controlValues(form));
    const draft = Object.entries(draftOf(draftName())).filter(([key]) => !isLocked(key));
    setValues(form, Object.fromEntries(draft));
    update();
    return form;
}

const endings = () => el("div", { class: "buttons toolbar" },
    ["running", "paused"].includes(latest.state)
        && button(t("finish"), () => finish(latest.tournament), { "data-key": "finish" }),
    button(t("delete"), () => deleteTournament(latest), { "data-key": "delete" }));

function draw() {
    const { tournament, state, settings, setting_changes, has_results } = latest;
    show(tab, [part(state, endings),
        part([tournament, settings, setting_changes, has_results, resets], buildForm)]);
}

/** @param {import("../types.js").Event} event */
export function settingsTab({ tournament }) {
    latest = tournament;
    draw();
    return tab;
}
