// The screen of one season: its table, its scoring and its downloads.
import { button, el } from "../../report/dom.js";
import { scoringText, seasonFile, seasonSections } from "../common/season.js";
import { t } from "../common/words.js";
import { change } from "./commands.js";
import { askForm, field, input, whole } from "./forms.js";
import { part, show } from "./redraw.js";
import { linkTo } from "./route.js";

/** @typedef {import("../common/season.js").Season} Season */

const screen = el("div", { class: "stack" });

/** @param {Season} season */
function askScoring({ season: name, bonus, best }) {
    askForm({ title: t("scoring"), confirm: t("scoring.save") }, [
        field(t("scoring.bonus"), input("bonus", { value: bonus.join(", "), maxlength: 2000 }),
            t("scoring.bonus.hint")),
        field(t("scoring.best"), whole("best", 1, 10000, { value: best }), t("scoring.best.hint")),
    ], (values) =>
        change("season", { name, bonus: values.bonus || "none", best: Number(values.best) }));
}

/** @param {string} name @param {string} format */
const download = (name, format) => el("a", {
    class: "button", href: seasonFile(name, format), download: `${name}.${format}`,
    "data-key": `download ${format}`,
}, t(`scoring.download.${format}`));

/** @param {Season} season */
const heading = (season) => el("div", { class: "stack" },
    el("h1", {}, season.season), el("p", { class: "soft" }, scoringText(season)),
    el("div", { class: "buttons toolbar" },
        button(t("scoring"), () => askScoring(season), { class: "primary", "data-key": "scoring" }),
        ...["html", "xlsx", "csv"].map((format) => download(season.season, format))));

/** @param {Season} season @param {import("./types.js").Overview} overview */
export function seasonScreen(season, { tournaments }) {
    const listed = tournaments.map((each) => each.tournament);
    /** One that was imported has no screen here. @param {string} name */
    const link = (name) => listed.includes(name) ? linkTo({ t: name }, {}, name) : name;
    show(screen, [part([season.season, season.bonus, season.best], () => heading(season)),
        part([season, listed], () =>
            el("div", { class: "stack" }, ...seasonSections(season, link)))]);
    return screen;
}
