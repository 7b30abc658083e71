// The tab of the corrections: what was changed, when and why, newest first.
import { el } from "../../../report/dom.js";
import { hasText, language, say, t } from "../../common/words.js";
import { part, show } from "../redraw.js";
import { settingText, versus, wordFor } from "../text.js";

/** @typedef {import("../types.js").Correction} Correction */

const tab = el("div");

/** A stored result counts from Black's side, such as "0-1 time", and a card from the first
 * player's. @param {string} value @param {Correction} correction */
function resultText(value, { players, black }) {
    const [result] = value.split(" ");
    if (result === "1/2-1/2") return `½–½ (${t("result.draw")})`;
    if (result === "0-0") return `0–0 (${t("result.none")})`;
    if (result === "*") return t("value.unfinished");
    if (result !== "1-0" && result !== "0-1") return wordFor("value", result);
    if (!players || !black) return t(result === "1-0" ? "value.black-won" : "value.white-won");
    const firstWon = (result === "1-0") === (black === players[0]);
    return `${firstWon ? "1–0" : "0–1"} (${t("result.won", { name: players[firstWon ? 0 : 1] })})`;
}

/** A stored score is the wins, any draws and any ending, as in "5-3, 1 drawn, closed".
 * @param {string} value */
const storedScoreText = (value) => value.split(", ").map((piece, i) => i > 0 && parseInt(piece)
    ? t("value.drawn", { count: parseInt(piece) }) : wordFor("value", piece)).join(", ");

/** @param {string | null} value @param {Correction} correction */
function valueText(value, correction) {
    const { field } = correction;
    if (!value) return "–";
    if (field === "result") return resultText(value, correction);
    return field === "score" ? storedScoreText(value) : settingText(field, value);
}

/** What was changed, which may be a key of the settings. @param {string} field */
const fieldText = (field) => wordFor(hasText(`field.${field}`) ? "field" : "setup", field);

/** @param {Correction} correction */
function changeText(correction) {
    const { field, old } = correction;
    if (field === "entry") return t("corrections.removed", { name: old ?? "" });
    if (field === "play-off") return `${t("play-off")}: ${correction.new}`;
    if (field === "state") return t("corrections.finished");
    // What was undone is stored in English only.
    if (field === "undo") return `${t("corrections.undone")} ${language() === "en" ? old : ""}`;
    const values = [old, correction.new].map((value) => valueText(value, correction));
    return `${fieldText(field)}: ${values.join(" → ")}`;
}

/** @param {Correction} correction */
function item(correction) {
    const { at, game, player, players, reason, reason_sentence } = correction;
    const subject = [correction.match && t("match", { match: correction.match }),
        players && versus({ players }), game && t("game", { game }), player];
    const time = new Date(at)
        .toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
    return el("li", {}, el("span", { class: "hint" }, time),
        el("strong", {}, subject.filter(Boolean).join(" · ")),
        el("p", {}, changeText(correction)),
        reason_sentence?.code !== "reason-organiser" // which stands where he gave none
            && el("p", { class: "soft" }, `${t("reason")}: ${say(reason_sentence) ?? reason}`));
}

/** @param {import("../types.js").Event} event */
export function correctionsTab({ tournament: { tournament, corrections } }) {
    show(tab, [part([tournament, corrections], () => {
        if (corrections.length === 0) return el("p", { class: "empty" }, t("corrections.none"));
        return el("ol", { class: "log card" }, ...corrections.map(item).reverse());
    })]);
    return tab;
}
