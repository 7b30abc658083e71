// The screen for a new tournament: keeps its estimates current, and turns the form into `create`.
import { el, fill, setText } from "../common/dom.js";
import { t } from "../common/words.js";
import { change } from "./commands.js";
import { onSubmit } from "./dialogs.js";
import { valuesOf } from "./fields.js";
import { part, show } from "./parts.js";
import { countPeople, FORMATS, gamesOf, lengthOf, suggestFormat, usualSize } from "./plan.js";
import { go, route } from "./route.js";
import { setupSections } from "./setup-form.js";

/** @typedef {import("./fields.js").Values} Values */

const screen = el("div");
let formatIsChosen = false, sizeIsChosen = false;
/** @type {string | undefined} */
let offeredSource;

/** @param {Element} form @param {string} selector */
const all = (form, selector) => /** @type {HTMLInputElement[]} */ (
    [...form.querySelectorAll(selector)]);

/** @param {HTMLFormElement} form @param {string} name @param {string} value */
function setValue(form, name, value) {
    /** @type {HTMLInputElement} */ (form.elements.namedItem(name)).value = value;
}

/** @param {HTMLFormElement} form */
function applyConditions(form) {
    const values = valuesOf(form);
    for (const group of all(form, "[data-when]")) {
        const [name, wanted] = String(group.dataset.when).split("=");
        const holds = wanted === "*" ? values[name] : wanted.split("|").includes(values[name]);
        group.hidden = group.disabled = !holds;
    }
}

/** @param {string} format @param {number} players @param {Values} values */
function estimate(format, players, values) {
    const length = lengthOf(format, players, values);
    if (!length) return "";
    const [fewest, most] = gamesOf(length.matches, values.length);
    const games = t("count.games", { count: fewest === most ? most : `${fewest}–${most}` });
    return `${t("count.rounds", { count: length.rounds })} · ${games}`;
}

/** @param {HTMLFormElement} form */
function countPlayers(form) {
    const { qualifiers, people = "" } = valuesOf(form);
    return Number(qualifiers) || countPeople(people) + new FormData(form).getAll("engines").length;
}

/** @param {HTMLFormElement} form */
function update(form) {
    applyConditions(form);
    if (!sizeIsChosen) setValue(form, "size", usualSize(valuesOf(form).rule));
    const players = countPlayers(form);
    const suggested = suggestFormat(players, Boolean(valuesOf(form).entries_from));
    if (!formatIsChosen) setValue(form, "format", suggested);
    applyConditions(form);
    const values = valuesOf(form);
    for (const format of FORMATS) {
        setText(all(form, `[data-length="${format}"]`)[0], estimate(format, players, values));
        all(form, `[data-suggested="${format}"]`)[0].hidden = players < 2 || format !== suggested;
    }
    setText(all(form, "#explained")[0],
        `${t(`rule.${values.rule}.hint`)} ${t(`opening.${values.opening}.hint`)}`);
    fill(all(form, "#summary")[0], ...[
        t("count.players", { count: players }), t(`format.${values.format}`),
        estimate(values.format, players, values),
        `${t(`rule.${values.rule}`)}, ${values.size}×${values.size}`,
        t(values.on_paper === "yes" ? "setup.boards" : "setup.phones"),
    ].map((line) => line && el("li", {}, line)));
}

/** @param {HTMLFormElement} form */
function parametersOf(form) {
    const { name, people, entries_from, qualifiers, length, clock, ...rest } = valuesOf(form);
    const preset = new URLSearchParams(`${length}&${clock === "own" ? "" : clock}`);
    const settings = [...Object.entries(rest), ...preset]
        .filter(([key, value]) => value !== "" && key !== "engines");
    const entries = entries_from ? { entries_from, qualifiers: Number(qualifiers) } : {
        // As typed: a leading tab is an empty cell, and an error's line number must match.
        people: people ? new FormData(form).get("people") : null,
        engines: new FormData(form).getAll("engines"),
    };
    return { name, ...entries, settings: Object.fromEntries(settings) };
}

/** Carries the input over to a form in another language, or with other choices.
 * @param {Element} old @param {HTMLFormElement} form */
function copyInput(old, form) {
    const controls = all(form, "[name]");
    for (const { name, type, value, checked } of all(old, "[name]")) {
        const isTick = type === "radio" || type === "checkbox";
        const twin = controls.find((it) => it.name === name && (!isTick || it.value === value));
        if (twin) Object.assign(twin, isTick ? { checked } : { value });
    }
    all(form, "details")[0].toggleAttribute("open", Boolean(old.querySelector("details[open]")));
}

/** @param {string[]} engines @param {string[]} finished */
function buildForm(engines, finished) {
    const problem = el("p", { class: "problem", role: "alert" });
    const form = el("form", { class: "setup" }, el("h1", {}, t("setup.title")),
        el("div", { class: "stack" }, ...setupSections(engines, finished)),
        el("div", { class: "card stack summary" }, el("h2", {}, t("setup.summary")),
            el("ul", { id: "summary" }), problem,
            el("button", { class: "primary", "data-key": "create" }, t("setup.create")),
            el("p", { class: "hint" }, t("setup.create.hint"))));
    for (const control of all(form, "[name]"))
        control.dataset.key = control.name + (control.getAttribute("value") ?? "");
    form.addEventListener("input", (event) => {
        const { name } = /** @type {HTMLInputElement} */ (event.target);
        formatIsChosen ||= name === "format";
        sizeIsChosen ||= name === "size";
        update(form);
    });
    // A closed fold cannot show the browser's complaint.
    form.addEventListener("invalid", (event) =>
        /** @type {Element} */ (event.target).closest("details")?.setAttribute("open", ""), true);
    onSubmit(form, problem, async () => {
        go({ t: (await change("create", parametersOf(form))).tournament });
        form.reset();
        formatIsChosen = sizeIsChosen = false;
    });
    if (screen.firstElementChild) copyInput(screen.firstElementChild, form);
    return form;
}

/** @param {import("./types.js").Club} club @param {string[]} engines */
export function setupScreen(club, engines) {
    const finished = club.tournaments.filter((each) => each.state === "finished")
        .map((each) => each.tournament);
    show(screen, [part([engines, finished], () => buildForm(engines, finished))]);
    const form = /** @type {HTMLFormElement} */ (screen.firstElementChild);
    const { from } = route();
    if (from && from !== offeredSource && finished.includes(from)) {
        setValue(form, "entries_from", from);
        setValue(form, "name", t("setup.name.finals", { name: from }));
    }
    offeredSource = from;
    update(form);
    return screen;
}
