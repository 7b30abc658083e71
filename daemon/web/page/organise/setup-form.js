// The controls of the form for a new tournament. Those in a `data-when="NAME=A|B"` count only while
// the control NAME holds A or B.
import { el } from "../common/dom.js";
import { t } from "../common/words.js";
import { field, input, select, tick, whole } from "./fields.js";
import { FORMATS } from "./plan.js";

/** @typedef {import("./fields.js").Choices} Choices */
/** @typedef {import("../common/dom.js").Child} Child */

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
function players(engines, finished) {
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

const formats = () => section("setup.format", cards("setup.format", ...FORMATS.map((format) =>
    card("format", format, `format.${format}`,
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

const game = () => section("setup.game", grid(
    field(t("setup.rule"), select("rule", named("rule", RULES))),
    field(t("setup.opening"), select("opening", named("opening", OPENINGS))),
    field(t("setup.size"), whole("size", 5, 26, { value: 19, required: true })),
    field(t("setup.length"), select("length", lengths(), "best_of=9")),
    field(t("setup.clock"), select("clock", clocks(), "move_time=40s")),
    field(t("setup.stake"), whole("stake", 0, 1e9, { value: 1, required: true })),
    when("clock=own", time("move_time", "30s"), time("game_time", "15m"), time("increment", "5s")),
), el("p", { class: "hint", id: "explained" }));

const hall = () => section("setup.running",
    cards("setup.running", card("on_paper", "no", "setup.phones"),
        card("on_paper", "yes", "setup.boards")),
    option("rounds_by_hand", true), option("check_in"));

const rarities = () => el("details", { class: "card" }, el("summary", {}, t("setup.more")), grid(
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
    when("rule=renju", option("mark_fouls"))));

/** @param {string[]} engines @param {string[]} finished Tournaments that finals may follow. */
export const setupSections = (engines, finished) =>
    [players(engines, finished), formats(), game(), hall(), rarities()];
