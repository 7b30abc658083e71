// The tab of the corrections: what was changed, when and why, newest first.
import { el } from "../common/dom.js";
import { hasText, language, say, t } from "../common/words.js";
import { part, show } from "./redraw.js";
import { known, versus } from "./text.js";

/** @typedef {import("./types.js").Correction} Correction */
/** @typedef {import("./types.js").Match} Match */

const tab = el("div");

/** A stored result counts from Black's side, such as "0-1 time"; people think in names.
 * @param {string} value @param {number | null} game @param {Match | undefined} match */
function resultText(value, game, match) {
    const [result] = value.split(" ");
    if (result === "1/2-1/2") return t("result.draw");
    if (result === "0-0") return t("result.none");
    if (result === "*") return t("value.unfinished");
    if (result !== "1-0" && result !== "0-1") return known("value", result);
    const black = match?.games.find((each) => each.game === game)?.black;
    const name = result === "1-0" ? black : black && match?.players.find((it) => it !== black);
    return name ? t("result.won", { name }) : result;
}

/** A stored score is the wins, any draws and any ending, as in "5-3, 1 drawn, closed".
 * @param {string} value */
const scoreText = (value) => value.split(", ").map((piece, i) => i > 0 && parseInt(piece)
    ? t("value.drawn", { count: parseInt(piece) }) : known("value", piece)).join(", ");

/** @param {string | null} value @param {Correction} correction @param {Match | undefined} match */
function valueText(value, { field, game }, match) {
    if (!value) return "–";
    if (field === "result") return resultText(value, game, match);
    return field === "score" ? scoreText(value) : known("value", value);
}

/** What was changed, which may be a key of the settings. @param {string} field */
const fieldText = (field) => known(hasText(`field.${field}`) ? "field" : "setup", field);

/** @param {Correction} correction @param {Match | undefined} match */
function item(correction, match) {
    const { at, game, player, reason, reason_sentence } = correction;
    const subject = [correction.match && t("match", { match: correction.match }),
        match && !match.bye && versus(match), game && t("game", { game }), player];
    const time = new Date(at)
        .toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
    return el("li", {}, el("span", { class: "hint" }, time),
        el("strong", {}, subject.filter(Boolean).join(" · ")),
        el("p", {}, `${fieldText(correction.field)}: `,
            valueText(correction.old, correction, match), " → ",
            valueText(correction.new, correction, match)),
        reason_sentence?.code !== "reason-organiser" // which stands where he gave none
            && el("p", { class: "soft" }, `${t("reason")}: ${say(reason_sentence) ?? reason}`));
}

/** @param {import("./types.js").Event} event */
export function correctionsTab({ tournament: { tournament, corrections, rounds } }) {
    show(tab, [part([tournament, corrections], () => {
        if (corrections.length === 0) return el("p", { class: "empty" }, t("corrections.none"));
        const matches = new Map(rounds.flatMap((it) => it.matches).map((it) => [it.match, it]));
        return el("ol", { class: "log card" },
            ...corrections.map((each) => item(each, matches.get(each.match ?? 0))).reverse());
    })]);
    return tab;
}
