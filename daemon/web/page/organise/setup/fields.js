// The controls of a tournament's settings, and the way from its keys to their values and back.
// Controls in a `data-when="NAME=A|B"` count only while the control NAME holds A or B.
import { el, update } from "../../../report/dom.js";
import { t } from "../../common/words.js";
import { field, input, select, tick, whole } from "../forms.js";
import { wordFor } from "../text.js";
import { FORMATS } from "./estimate.js";

/** @typedef {import("../../../report/dom.js").Child} Child */
/** @typedef {import("../forms.js").Choices} Choices */
/** @typedef {import("../forms.js").Values} Values */

const RULES = ["caro", "caro-exact", "caro-overline", "folk", "freestyle", "standard", "renju"];
const OPENINGS = ["swap2", "standard", "swap", "pro", "long-pro", "rif", "yamaguchi", "soosyrv-8",
    "taraguchi-10"];
export const CLOCK_KEYS = ["move_time", "game_time", "increment"];

/** @param {string} prefix @param {string[]} values @returns {Choices} */
const named = (prefix, values) => values.map((value) => [value, t(`${prefix}.${value}`)]);

/** @param {string} condition @param {Child[]} controls */
export const when = (condition, ...controls) =>
    el("div", { class: "when", "data-when": condition }, ...controls);

/** @param {string} key @param {Child[]} content */
export const section = (key, ...content) => el("section", { class: "card stack" },
    el("h2", {}, t(key)), ...content);

/** @param {Child[]} controls */
const grid = (...controls) => el("div", { class: "fields" }, ...controls);

/** @param {string} key @param {Child[]} controls */
export const foldedSection = (key, ...controls) =>
    el("details", { class: "card" }, el("summary", {}, t(key)), grid(...controls));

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

export const nameField = () => field(t("setup.name"),
    input("name", { required: true, maxlength: 200, placeholder: t("setup.name.example") }));

const knownSeasons = el("datalist", { id: "seasons" });

/** Gives every form's season the names to choose from. @param {string[]} names */
export function offerSeasons(names) {
    update(knownSeasons, ...names.map((value) => el("option", { value })));
    if (!knownSeasons.isConnected) document.body.append(knownSeasons);
}

const formatSection = () => section("setup.format", cards("setup.format",
    ...FORMATS.map((format) => card("format", format, `format.${format}`,
        el("span", { class: "small", "data-length": format }),
        el("span", { class: "badge running", "data-suggested": format, hidden: true },
            t("setup.suggested"))))),
when("format=swiss", grid(
    field(t("setup.rounds"), whole("rounds", 1, 99, { placeholder: t("setup.auto") })))),
el("div", { id: "rounds-warning", class: "notice", role: "status" }));

/** @returns {Choices} */
const lengths = () => [
    ["best_of=1", t("count.games", { count: 1 })], ["games=2", t("count.games", { count: 2 })],
    ...[3, 5, 7, 9].map((count) => /** @type {Choices[0]} */ (
        [`best_of=${count}`, t("length.best", { count, wins: (count + 1) / 2 })])),
    ["best_of", t("length.own-best")], ["games", t("length.own-games")],
];

/** @returns {Choices} */
const clocks = () => [
    ...[20, 40, 60].map((seconds) => /** @type {Choices[0]} */ (
        [`move_time=${seconds === 60 ? "1m" : `${seconds}s`}`, t("clock.move", { seconds })])),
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
    ...["best_of", "games"].map((key) => when(`length=${key}`,
        field(t(`setup.${key}`), whole(key, 1, 1e8, { required: true })))),
    field(t("setup.clock"), select("clock", clocks(), "move_time=40s")),
    field(t("setup.stake"), whole("stake", 0, 1e9, { value: 1, required: true })),
    when("clock=own", time("move_time", "30s"), time("game_time", "15m"), time("increment", "5s")),
), el("p", { class: "hint", id: "explained" }));

const runningSection = () => section("setup.running",
    cards("setup.running", card("on_paper", "no", "setup.phones"),
        card("on_paper", "yes", "setup.boards")),
    option("rounds_by_hand", true), option("check_in"), option("rated", true),
    field(t("setup.season"), input("season", { list: "seasons", maxlength: 200 }),
        t("setup.season.hint")));

const moreOptions = () => foldedSection("setup.more",
    when("format=swiss|round-robin",
        field(t("setup.groups"), whole("groups", 1, 100, { placeholder: t("setup.no-groups") })),
        field(t("setup.finals.qualifiers"),
            whole("finals.qualifiers", 2, 5000, { placeholder: t("setup.no-finals") })),
        when("finals.qualifiers=*", field(t("setup.finals.best_of"),
            whole("finals.best_of", 1, 1e6, { placeholder: t("setup.same-length") })),
        option("finals.third_place"))),
    when("format=swiss|round-robin|knockout",
        field(t("setup.seeding"), select("seeding", named("seeding", ["rating", "lot", "list"])))),
    when("format=swiss|knockout", option("clubmates_apart")),
    ...["date", "end_date"].map((key) => field(t(`setup.${key}`), input(key, { type: "date" }))),
    ...["place", "arbiter"].map((key) => field(t(`setup.${key}`), input(key, { maxlength: 200 }))),
    when("boards=", field(t("setup.club_scorers"), whole("club_scorers", 1, 5000),
        t("setup.club_scorers.hint"))),
    field(t("setup.boards-of-tie"), whole("boards", 1, 20), t("setup.boards-of-tie.hint")),
    when("format=swiss",
        field(t("setup.bye_points"), select("bye_points", [["0.5", "½"], ["0", "0"], ["1", "1"]]))),
    when("format=round-robin|gauntlet",
        field(t("setup.cycles"), whole("cycles", 1, 1000, { value: 1 }))),
    when("format=knockout", option("third_place"),
        field(t("setup.last_best_of"), input("last_best_of"))),
    field(t("setup.draws"), select("draws", named("draws", ["half", "replay"]))),
    field(t("setup.match_points"), select("match_points",
        [["1, 0.5, 0", "1 / ½ / 0"], ["2, 1, 0", "2 / 1 / 0"], ["3, 1, 0", "3 / 1 / 0"]])),
    when("on_paper=no", field(t("setup.ready_time"), select("ready_time", [
        ...[5, 10, 20].map((count) => /** @type {Choices[0]} */ (
            [`${count}m`, t("minutes", { count })])),
        ["none", t("setup.ready_time.none")]], "10m"))),
    when("rule=renju", option("mark_fouls")));

export const settingsSections = () =>
    [formatSection(), gameSection(), runningSection(), moreOptions()];

/** @param {Element} form @param {string} selector */
export const all = (form, selector) => /** @type {HTMLInputElement[]} */ (
    [...form.querySelectorAll(selector)]);

/** What the controls that count hold, the locked ones too. A tick is "yes" or "no".
 * @param {Element} form @returns {Values} */
export const controlValues = (form) => Object.fromEntries(all(form, "[name]")
    .filter((it) => !it.closest("[data-when][hidden]") && (it.type !== "radio" || it.checked))
    .map(({ name, type, value, checked }) => {
        if (type === "checkbox") return [name, checked ? "yes" : "no"];
        // A list stays as typed: a leading tab is an empty cell, and its lines have numbers.
        return [name, type === "textarea" ? value : value.trim()];
    }));

/** @param {Element} form @param {Values} values @param {{extend?: boolean}} options With `extend`,
 * a menu gains a choice that it lacks, as a file may have made. */
export function setValues(form, values, { extend = false } = {}) {
    for (const control of all(form, "[name]")) {
        const value = values[control.name];
        if (value === undefined) continue;
        const isLacking = control.type === "select-one"
            && !all(control, "option").some((choice) => choice.value === value);
        if (isLacking && !extend) continue;
        if (isLacking) control.append(el("option", { value }, wordFor(control.name, value)));
        if (["radio", "checkbox"].includes(control.type)) control.checked = control.value === value;
        else if (control.value !== value) control.value = value;
    }
    applyConditions(form);
}

/** @param {Element} form */
function applyConditions(form) {
    const values = controlValues(form);
    for (const group of all(form, "[data-when]")) {
        const [name, wanted] = String(group.dataset.when).split("=");
        const holds = wanted === "*" ? values[name] : wanted.split("|").includes(values[name]);
        group.hidden = !holds;
        for (const control of all(group, "[name]"))
            control.disabled = !holds || control.hasAttribute("data-locked");
    }
}

/** The keys that the controls stand for; "" leaves one to its default.
 * @param {Values} values @returns {Values} */
export function keysOf({ length, clock, ...rest }) {
    const preset = (/** @type {string} */ choice) =>
        choice.includes("=") ? Object.fromEntries(new URLSearchParams(choice)) : {};
    const keys = { ...rest, ...preset(length), ...preset(clock) };
    for (const key of CLOCK_KEYS) keys[key] = keys[key] || "none";
    return keys;
}

/** What the controls show for the keys in force. @param {Values} settings @returns {Values} */
export function valuesFor(settings) {
    const values = Object.fromEntries(Object.entries(settings)
        .map(([key, value]) => [key, ["none", "auto"].includes(value) ? "" : value]));
    const counted = values.games ? "games" : "best_of", length = `${counted}=${values[counted]}`;
    const clock = CLOCK_KEYS.filter((key) => values[key]).map((key) => `${key}=${values[key]}`)
        .join("&") || "move_time=none";
    return {
        ...values, name: settings.name, ready_time: settings.ready_time,
        length: lengths().some(([value]) => value === length) ? length : counted,
        clock: clocks().some(([value]) => value === clock) ? clock : "own",
    };
}
