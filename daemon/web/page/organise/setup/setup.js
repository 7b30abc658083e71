// The form for a new tournament: it keeps its estimates and its preview current, and becomes a
// `create`.
import { button, el, fill, setText } from "../../../report/dom.js";
import { t } from "../../common/words.js";
import { change } from "../commands.js";
import { field, select, submit, tick, whole } from "../forms.js";
import { memberPicker, pickedIn } from "../members.js";
import { part, show } from "../redraw.js";
import { go, route } from "../route.js";
import { inheritedValues } from "../tournament/finals.js";
import { draftForm, draftOf, keepDraft, showHints, tryAsTyped } from "./draft.js";
import { countPeople, FORMATS, gamesOf, lengthOf, suggestFormat, usualSize } from "./estimate.js";
import { all, controlValues, keysOf, nameField, section, settingsSections, setValues, when }
    from "./fields.js";
import { listToKeep, previewNodes, rosterChooser } from "./roster.js";

/** @typedef {import("../forms.js").Values} Values */

const DRAFT = "new";
const ENGINE = "engine "; // begins the name of an engine's tick

const screen = el("div");
/** @type {HTMLFormElement} */
let form;
/** @type {import("./draft.js").Trial} */
let trial = {};
/** The list that the daemon has read last, and how many people it found there. */
let counted = { people: "", count: 0 };
/** The list as typed, which the draft may not hold. @type {import("../forms.js").Values} */
let typed = {};
let inheriting = Promise.resolve();
let created = 0;
/** All the daemon's, the oldest first. @type {string[]} */
let tournaments = [];
/** @type {string | undefined} */
let offeredSource;

/** @param {string[]} engines @param {string[]} finished Tournaments that finals may follow. */
function playersSection(engines, finished) {
    const people = el("textarea", { name: "people", rows: 8, spellcheck: "false",
        autocomplete: "off", "data-private": true,
        placeholder: t("setup.people.example") });
    /** @type {import("../forms.js").Choices} */
    const sources = finished.map((name) => [name, t("setup.source.finals", { name })]);
    const source = select("entries_from", [["", t("setup.source.list")], ...sources]);
    return section("setup.players", nameField(),
        el("div", { hidden: !finished.length }, field(t("setup.source"), source)),
        when("entries_from=", field(t("setup.people"), people, t("setup.people.hint")),
            ...rosterChooser(people, ...memberPicker(() => tournaments),
                tick({ name: "sign_up", value: "yes" }, t("setup.sign_up"))),
            engines.length > 0 && el("fieldset", {}, el("legend", {}, t("setup.engines")),
                ...engines.map((name) => tick({ name: ENGINE + name, value: "yes" }, name)))),
        when("entries_from=*", field(t("setup.qualifiers"),
            whole("qualifiers", 2, 5000, { value: 4, required: true }))),
        el("div", { id: "preview", class: "stack" }));
}

/** @param {Values} values */
const enginesOf = (values) => Object.keys(values)
    .filter((key) => key.startsWith(ENGINE) && values[key] === "yes")
    .map((key) => key.slice(ENGINE.length));

/** Or the teams, if it is between those. @param {Values} values */
function countPlayers(values) {
    const { qualifiers, people = "" } = values;
    const listed = people === counted.people ? counted.count : countPeople(people);
    const players = listed + enginesOf(values).length + pickedIn(values.members).length;
    if (!values.boards) return Number(qualifiers) || players;
    const teams = new Set(trial.preview?.entries?.map(({ club }) => club)).size;
    return Number(qualifiers) || teams || Math.max(Math.floor(players / Number(values.boards)),
        Math.min(players, 2));
}

/** @param {string} format @param {number} players @param {Values} keys */
function estimate(format, players, keys) {
    const length = lengthOf(format, players, keys);
    if (!length) return "";
    const [fewest, most] = gamesOf(length.matches * (Number(keys.boards) || 1), keys);
    const games = t("count.games", { count: fewest === most ? most : `${fewest}–${most}` });
    return `${t("count.rounds", { count: length.rounds })} · ${games}`;
}

function parameters() {
    const values = controlValues(form);
    const { name, people, members, entries_from, qualifiers, ...keys } = keysOf(values);
    const settings = Object.entries(keys)
        .filter(([key, value]) => value !== "" && !key.startsWith(ENGINE));
    const entries = entries_from ? { entries_from, qualifiers: Number(qualifiers), inherit: true }
        : { people: people || null, members: members ? pickedIn(members) : null,
            engines: enginesOf(values) };
    return { name, ...entries, settings: Object.fromEntries(settings) };
}

/** @param {import("../types.js").Preview} [preview] Of the list as it stands. */
function keepPeople(preview) {
    const { members } = /** @type {{members?: string[] | null}} */ (parameters());
    const people = listToKeep(controlValues(form).people, members ?? [], preview);
    if (people !== undefined) keepDraft(DRAFT, { ...draftOf(DRAFT), people });
}

function showTrial() {
    fill(all(form, "#preview")[0], ...previewNodes(trial));
    update();
}

const trials = tryAsTyped("create", (newest) => {
    trial = newest;
    if (trial.preview) keepPeople(trial.preview);
    const entries = trial.preview?.entries, { people, members } = controlValues(form);
    const count = (entries?.filter((it) => !it.engine).length ?? 0) - pickedIn(members).length;
    if (entries && people) counted = { people, count };
    showTrial();
});

/** @param {number} players @param {string} suggested */
function showEstimates(players, suggested) {
    const keys = keysOf(controlValues(form));
    for (const format of FORMATS) {
        setText(all(form, `[data-length="${format}"]`)[0], estimate(format, players, keys));
        all(form, `[data-suggested="${format}"]`)[0].hidden = players < 2 || format !== suggested;
    }
    fill(all(form, "#summary")[0], ...[
        t(keys.boards ? "count.teams" : "count.players", { count: players }),
        t(`format.${keys.format}`),
        estimate(keys.format, players, keys),
        keys.groups && t("count.groups", { count: Number(keys.groups) }),
        keys["finals.qualifiers"] && t("setup.then-finals", { places: keys["finals.qualifiers"] }),
        `${t(`rule.${keys.rule}`)}, ${keys.size}×${keys.size}`,
        t(keys.on_paper === "yes" ? "setup.boards" : "setup.phones"),
    ].map((line) => line && el("li", {}, line)));
}

/** The size follows the rule, and the format the players, until he has chosen one. */
function update() {
    setValues(form, {});
    const values = controlValues(form), { size, format } = draftOf(DRAFT);
    const players = countPlayers(values);
    const inGroup = Math.ceil(players / (Number(values.groups) || 1));
    const signsUp = values.sign_up === "yes"; // so the field will grow, by any number
    const suggested = signsUp ? "swiss"
        : suggestFormat(values.boards || values.groups ? Math.max(inGroup, 3) : players,
            Boolean(values.entries_from));
    setValues(form, { ...size === undefined && { size: usualSize(values.rule) },
        ...format === undefined && { format: suggested } });
    showEstimates(players, suggested);
    showHints(form, trial);
    const wanted = parameters();
    trials.typed(players < (signsUp ? 1 : 2) ? null
        : { ...wanted, name: wanted.name || t("setup.name.unnamed") });
}

/** Finals start out as the tournament that they follow. */
async function inherit() {
    const { entries_from } = controlValues(form);
    if (!entries_from) return;
    const values = await inheritedValues(entries_from).catch(() => ({})); // the trial says why
    if (controlValues(form).entries_from !== entries_from) return;
    keepDraft(DRAFT, { ...draftOf(DRAFT), ...values });
    setValues(form, values, { extend: true });
    update();
}

/** @param {{tournament: string}} answer */
function moveOn({ tournament }) {
    keepDraft(DRAFT, {});
    typed = {};
    trial = {};
    created++;
    go({ t: tournament });
}

/** @param {string[]} engines @param {string[]} finished */
function buildForm(engines, finished) {
    const problem = el("div", { class: "problem", role: "alert" });
    const create = () => submit(form, problem, async () => {
        await inheriting;
        await trials.settled();
        await change("create", parameters(), { moveOn });
    });
    const onInput = () => {
        fill(problem);
        typed = { people: controlValues(form).people ?? "" };
        keepPeople();
        update();
    };
    form = draftForm(DRAFT, onInput, el("h1", {}, t("setup.title")),
        el("div", { class: "stack" }, playersSection(engines, finished), ...settingsSections()),
        el("div", { class: "card stack summary" }, el("h2", {}, t("setup.summary")),
            el("ul", { id: "summary" }), problem,
            button(t("setup.create"), create, { class: "primary", "data-key": "create" }),
            el("p", { class: "hint" }, t("setup.create.hint"))));
    all(form, "[name=entries_from]")[0].addEventListener("change", () => inheriting = inherit());
    setValues(form, { ...draftOf(DRAFT), ...typed });
    showTrial();
    return form;
}

/** @param {import("../types.js").Overview} overview @param {string[]} engines */
export function setupScreen(overview, engines) {
    const finished = overview.tournaments.filter((each) => each.state === "finished")
        .map((each) => each.tournament);
    tournaments = overview.tournaments.map((each) => each.tournament);
    show(screen, [part([engines, finished, created], () => buildForm(engines, finished))]);
    const { from } = route();
    if (from && from !== offeredSource && finished.includes(from)
        && draftOf(DRAFT).entries_from !== from) {
        const finals = { entries_from: from, name: t("setup.name.finals", { name: from }) };
        keepDraft(DRAFT, { ...draftOf(DRAFT), ...finals });
        setValues(form, finals);
        update();
        inheriting = inherit();
    }
    offeredSource = from;
    return screen;
}
