// The form for a new tournament: it keeps its estimates current, and becomes a `create`. Controls
// in a `data-when="NAME=A|B"` count only while the control NAME holds A or B.
import { el, fill, setText } from "../common/dom.js";
import { t } from "../common/words.js";
import { change } from "./commands.js";
import { countPeople, FORMATS, gamesOf, lengthOf, suggestFormat, usualSize } from "./estimate.js";
import { field, input, onSubmit, select, tick, valuesOf, whole } from "./forms.js";
import { part, show } from "./redraw.js";
import { go, route } from "./route.js";

/** @typedef {import("./forms.js").Choices} Choices */
/** @typedef {import("../common/dom.js").Child} Child */
/** @typedef {import("./forms.js").Values} Values */

const RULES = ["caro", "caro-exact", "caro-overline", "folk", "freestyle", "standard", "renju"];
const OPENINGS = ["swap2", "standard", "swap", "pro", "long-pro", "rif", "yamaguchi", "soosyrv-8",
    "taraguchi-10"];

/** @param {string} prefix @param {string[]} values @returns {Choices} */
const named = (prefix, values) => values.map((value) => [value, t(`${prefix}.${value}`)]);

/** @param {string} condition @param {Child[]} controls */
const when = (condition, ...controls) =>
    el("fieldset", { class: "when", "data-when": condition }, ...controls);

/** @param {string} key @param {Child[]} content */
const section = (key, ...content) => el("section", { class: "card stack" },
    el("h2", {}, t(key)), ...content);

/** @param {Child[]} controls */
const grid = (...controls) => el("div", { class: "fields" }, ...controls);

/** @param {string} name @param {boolean} checked */
const option = (name, checked = false) =>
    tick({ name, value: "yes", checked }, t(`setup.${name}`), t(`setup.${name}.hint`));

/** @param {string} name @param {string} value @param {string} key @param {Child[]} more */
const card = (name, value, key, ...more) => el("label", { class: "choice" },
    el("input", { type: "radio", name, value, checked: value === "no" }),
    el("span", {}, t(key)), el("span", { class: "hint" }, t(`${key}.hint`)), ...more);

/** @param {string} key @param {Child[]} choices */
const cards = (key, ...choices) =>
    el("div", { class: "choices", role: "radiogroup", "aria-label": t(key) }, ...choices);

/** @param {string[]} engines @param {string[]} finished */
function playersSection(engines, finished) {
    const people = el("textarea", { name: "people", rows: 8, spellcheck: "false",
        placeholder: t("setup.people.example") });
    /** @type {Choices} */
    const sources = finished.map((name) => [name, t("setup.source.finals", { name })]);
    const source = select("entries_from", [["", t("setup.source.list")], ...sources]);
    return section("setup.players",
        field(t("setup.name"), input("name", { required: true, maxlength: 200,
            placeholder: t("setup.name.example") })),
        el("div", { hidden: !finished.length }, field(t("setup.source"), source)),
        when("entries_from=", field(t("setup.people"), people, t("setup.people.hint")),
            engines.length > 0 && el("fieldset", {}, el("legend", {}, t("setup.engines")),
                ...engines.map((name) => tick({ name: "engines", value: name }, name)))),
        when("entries_from=*", field(t("setup.qualifiers"),
            whole("qualifiers", 2, 5000, { value: 4, required: true }))));
}

const formatSection = () => section("setup.format", cards("setup.format",
    ...FORMATS.map((format) => card("format", format, `format.${format}`,
        el("span", { class: "small", "data-length": format }),
        el("span", { class: "badge running", "data-suggested": format }, t("setup.suggested"))))));

/** @returns {Choices} */
const lengths = () => [
    ["best_of=1", t("count.games", { count: 1 })], ["games=2", t("count.games", { count: 2 })],
    ...[3, 5, 7, 9].map((count) => /** @type {Choices[0]} */ (
        [`best_of=${count}`, t("length.best", { count, wins: (count + 1) / 2 })])),
];

/** @returns {Choices} */
const clocks = () => [
    ...[20, 40, 60].map((seconds) => /** @type {Choices[0]} */ (
        [`move_time=${seconds}s`, t("clock.move", { seconds })])),
    ...[[5, 3], [10, 5], [20, 10]].map(([minutes, seconds]) => /** @type {Choices[0]} */ (
        [`game_time=${minutes}m&increment=${seconds}s`, t("clock.game", { minutes, seconds })])),
    ["move_time=none", t("clock.none")], ["own", t("clock.own")],
];

/** @param {string} name @param {string} example */
const time = (name, example) =>
    field(t(`setup.${name}`), input(name), t("setup.time.hint", { example }));

const gameSection = () => section("setup.game", grid(
    field(t("setup.rule"), select("rule", named("rule", RULES))),
    field(t("setup.opening"), select("opening", named("opening", OPENINGS))),
    field(t("setup.size"), whole("size", 5, 26, { value: 19, required: true })),
    field(t("setup.length"), select("length", lengths(), "best_of=9")),
    field(t("setup.clock"), select("clock", clocks(), "move_time=40s")),
    field(t("setup.stake"), whole("stake", 0, 1e9, { value: 1, required: true })),
    when("clock=own", time("move_time", "30s"), time("game_time", "15m"), time("increment", "5s")),
), el("p", { class: "hint", id: "explained" }));

const runningSection = () => section("setup.running",
    cards("setup.running", card("on_paper", "no", "setup.phones"),
        card("on_paper", "yes", "setup.boards")),
    option("rounds_by_hand", true), option("check_in"));

const rareFields = () => grid(
    when("format=swiss",
        field(t("setup.rounds"), whole("rounds", 1, 99, { placeholder: t("setup.auto") })),
        field(t("setup.bye_points"), select("bye_points", [["0.5", "½"], ["0", "0"], ["1", "1"]]))),
    when("format=round-robin|gauntlet",
        field(t("setup.cycles"), whole("cycles", 1, 1000, { value: 1 }))),
    when("format=knockout", option("third_place"),
        field(t("setup.last_best_of"), whole("last_best_of", 1, 99))),
    field(t("setup.draws"), select("draws", named("draws", ["half", "replay"]))),
    field(t("setup.match_points"), select("match_points",
        [["1, 0.5, 0", "1 / ½ / 0"], ["2, 1, 0", "2 / 1 / 0"], ["3, 1, 0", "3 / 1 / 0"]])),
    when("on_paper=no", field(t("setup.ready_time"), select("ready_time", [
        ...[5, 10, 20].map((count) => /** @type {Choices[0]} */ (
            [`${count}m`, t("minutes", { count })])),
        ["none", t("setup.ready_time.none")]], "10m"))),
    when("rule=renju", option("mark_fouls")));

const moreOptions = () =>
    el("details", { class: "card" }, el("summary", {}, t("setup.more")), rareFields());

/** @param {string[]} engines @param {string[]} finished Tournaments that finals may follow. */
const setupSections = (engines, finished) =>
    [playersSection(engines, finished), formatSection(), gameSection(), runningSection(),
        moreOptions()];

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
        const same = controls.find((it) => it.name === name && (!isTick || it.value === value));
        if (same) Object.assign(same, isTick ? { checked } : { value });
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

/** @param {import("./types.js").Overview} overview @param {string[]} engines */
export function setupScreen(overview, engines) {
    const finished = overview.tournaments.filter((each) => each.state === "finished")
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
