// The one thing to do next in a tournament, and the ways to hold it up.
import { button, el } from "../../../report/dom.js";
import { say, t } from "../../common/words.js";
import { sentenceNode } from "../answers.js";
import { change, refreshed } from "../commands.js";
import { action, askForm, labelsOf, openMenu } from "../forms.js";
import { printCards } from "../print.js";
import { act } from "../propose.js";
import { part } from "../redraw.js";
import { go, linkTo } from "../route.js";
import { finish } from "./endings.js";
import { finalsStep } from "./finals.js";
import { reportLink } from "./standings.js";

/** @typedef {import("../types.js").Tournament} Tournament */
/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} text
 * @property {unknown} [data] What else its buttons depend on.
 * @property {() => (HTMLElement | false)[]} [buttons]
 */

/** @param {string} label @param {() => void} run */
const primary = (label, run) => button(label, run, { class: "primary", "data-key": "next" });

/** An engine's opponent needs a link even at real boards. @param {Tournament} status */
export const needsPhones = ({ on_paper, entries, rounds }) => !on_paper
    || entries.some((entry) => entry.engine)
    || rounds.some(({ matches }) => matches.some((match) => !match.over && !match.on_paper));

/** @param {string} tournament @param {string[]} absent */
function start(tournament, absent) {
    const showPairings = () => go({ t: tournament });
    if (absent.length === 0) {
        act("start", { tournament }).then((done) => done && showPairings());
        return;
    }
    askForm({ title: t("start.absent"), confirm: t("start"), text: t("start.absent.hint") },
        [el("p", {}, absent.join(", "))], () => change("start", { tournament }).then(showPairings));
}

/** @param {Tournament} status @returns {Step} */
function waitingStep(status) {
    const { tournament, entries, check_in } = status;
    const people = entries.filter((entry) => !entry.engine && entry.status === "active");
    const absent = people.filter((entry) => check_in && !entry.checked_in).map(({ name }) => name);
    const handsOut = needsPhones(status) && people.length > 0;
    const key = status.submissions?.open ? "step.submissions"
        : status.sign_up ? "step.sign-up" : handsOut ? "step.links" : "step.check";
    const count = t("step.here", { here: people.length - absent.length, all: people.length });
    const showAndPrint = async () => {
        go({ t: tournament, tab: "players" });
        await refreshed();
        printCards(status);
    };
    return {
        title: t(status.qualifier ? "step.qualifiers" : key, { count: people.length }),
        text: [status.qualifier && t("step.qualifiers.hint", { name: status.qualifier }),
            t(`${key}.hint`), check_in && count].filter(Boolean).join("\n"),
        data: [absent, status.base_url],
        buttons: () => [
            key === "step.links" && button(t("cards.print"), showAndPrint, { "data-key": "cards" }),
            primary(t("start"), () => start(tournament, absent)),
        ],
    };
}

/** @param {Tournament} status @returns {Step} */
function runningStep({ tournament, round, round_waits, rounds, on_paper }) {
    const startRound = () => act("start-round", { tournament, round })
        .then((done) => done && go({ t: tournament }));
    if (round_waits) {
        return { title: t("step.round", { round }), text: t("step.round.hint"),
            buttons: () => [primary(t("round.start", { round }), startRound)] };
    }
    const matches = rounds.find((it) => it.round === round)?.matches.filter((it) => !it.bye) ?? [];
    const over = matches.filter((match) => match.over).length;
    return { title: t("step.playing", { round, over, all: matches.length }),
        text: t(on_paper ? "step.paper.hint" : "step.phones.hint") };
}

/** @param {import("../../watch/ladder.js").Ladder} ladder @returns {Step} */
const ladderStep = ({ frozen, resting, games }) => ({
    title: t(`step.ladder.${frozen ? "frozen" : resting ? "resting" : "playing"}`),
    text: t("step.ladder.hint", { games }),
});

/** @param {import("../types.js").Event} event @returns {Step} */
function finishedStep({ tournament: { tournament, format }, report }) {
    if (report?.finals) return finalsStep(tournament, report.finals);
    /** @type {{rank: number, name: string}[]} */
    const ranked = report?.teams ?? report?.standings ?? [];
    const names = ranked.filter(({ rank }) => rank === 1).map(({ name }) => name);
    const hasFinals = format === "swiss" || format === "round-robin";
    return {
        title: report?.groups ? t("step.groups-over")
            : t("step.finished", { names: names.join(", ") }),
        text: t("step.finished.hint"),
        buttons: () => [
            hasFinals && linkTo({ from: tournament }, { class: "button" }, t("finals")),
            reportLink(tournament, "primary"),
        ],
    };
}

/** @param {import("../types.js").Event} event @returns {Step} */
function stepOf(event) {
    const { tournament, state, trouble, trouble_sentence, under_way } = event.tournament;
    const buttons = () => [primary(t("resume"), () => act("resume", { tournament }))];
    if (trouble) {
        const text = `${t("trouble.cause")} ${say(trouble_sentence) ?? trouble}`;
        const end = () => button(t("finish"), () => finish(tournament), { "data-key": "finish" });
        return { title: t("step.trouble"), text, buttons: () => [end(), ...buttons()] };
    }
    if (state === "waiting") return waitingStep(event.tournament);
    if (state === "finished") return finishedStep(event);
    if (state === "running" && event.report?.ladder) return ladderStep(event.report.ladder);
    if (state === "running") return runningStep(event.tournament);
    const playing = under_way ? t("step.under-way", { count: under_way }) : "";
    return { title: t("step.paused"), text: `${t("step.paused.hint")} ${playing}`, buttons };
}

/** @param {import("../types.js").Event} event */
export function nextStep(event) {
    const { title, text, data, buttons } = stepOf(event);
    const kind = event.tournament.trouble ? "notice" : "step";
    return part([event.tournament.tournament, title, text, data], () =>
        el("section", { class: `bar ${kind}`, "aria-label": t("step") },
            el("div", {}, el("h2", {}, title), el("p", {}, text)),
            buttons && el("div", { class: "buttons" }, ...buttons())));
}

/** @param {import("../types.js").Entry} entry */
const troubleItem = ({ name, trouble, trouble_sentence: sentence }) =>
    el("li", {}, el("strong", {}, name), ": ", sentenceNode(sentence, trouble ?? ""));

/** The engines that cannot play, while the others go on. @param {Tournament} status */
export function troubledEntries({ state, entries }) {
    const troubled = entries.filter((entry) => entry.trouble && entry.status === "active");
    if (troubled.length === 0 || state === "finished") return false;
    return part(troubled, () => el("section", { class: "notice troubles", role: "status" },
        el("h2", {}, t("trouble.entries", { count: troubled.length })),
        el("ul", {}, ...troubled.map(troubleItem)),
        el("p", { class: "small" }, t("trouble.entries.hint"))));
}

/** @param {Tournament} status */
export function controls({ tournament, state }) {
    const stop = () => askForm(labelsOf("stop"), [], () => change("stop", { tournament }));
    const open = () => openMenu(t("pause-or-stop"), [
        state === "running" && action("pause", () => act("pause", { tournament })),
        state === "running" && action("drain", () => act("drain", { tournament })),
        action("resume", () => act("resume", { tournament })),
        action("stop", stop),
        action("finish", () => finish(tournament)),
    ]);
    return ["running", "paused"].includes(state)
        && button(t("pause-or-stop"), open, { "data-key": "pause-or-stop" });
}
