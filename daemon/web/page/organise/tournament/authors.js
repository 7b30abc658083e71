// What the organiser sees of authors, and does for them.
import { el } from "../../../report/dom.js";
import { toast } from "../../common/notices.js";
import { momentText } from "../../common/numbers.js";
import { failureOf, upload, versionBadge } from "../../common/versions.js";
import { t } from "../../common/words.js";
import { refreshed } from "../commands.js";
import { askForm, field, input } from "../forms.js";
import { part } from "../redraw.js";

/** @typedef {import("../types.js").Entry} Entry */

const MOST_NAMED = 40;

/** @param {Entry} entry */
const lacksVersion = ({ author, status, active_version }) =>
    author && status === "active" && !active_version;

/** @param {import("../types.js").Tournament} status */
export function authorsPanel({ submissions, entries }) {
    if (!submissions?.open) return false;
    const names = entries.filter(lacksVersion).map(({ name }) => name);
    const { deadline_at } = submissions;
    return part([names, deadline_at], () => el("div", { class: "card stack" },
        el("strong", {}, names.length > 0 ? t("authors.lacking", { count: names.length })
            : t("authors.all-active")),
        names.length > 0 && el("p", {}, names.slice(0, MOST_NAMED).join(", "),
            names.length > MOST_NAMED && "…"),
        !!deadline_at && el("p", { class: "soft" },
            t("authors.deadline", { moment: momentText(deadline_at) }))));
}

/** What is active, and what became of anything newer. @param {Entry} entry */
export function authorLine({ author, active_version, latest_version: latest }) {
    if (!author) return null;
    const newer = latest && latest.version !== active_version ? latest : null;
    return el("span", { class: "hint author-line" },
        active_version ? t("authors.active", { number: active_version })
            : el("strong", {}, t("authors.nothing")),
        newer && el("span", {}, ` · ${t("version", { number: newer.version })} `,
            versionBadge(newer), " ", failureOf(newer)));
}

/** It goes in through the author's own link, as if he had sent it. @param {string} player
 * @param {string} url */
export function replaceVersion(player, url) {
    const picker = input("file", { type: "file", required: true });
    const labels = { title: `${t("replace")}: ${player}`, confirm: t("replace.confirm"),
        text: t("replace.hint") };
    askForm(labels, [field(t("replace.file"), picker)], async () => {
        const number = await upload(picker.files?.[0] ?? new Blob(), new URL(url).hash.slice(1));
        await refreshed();
        toast(t("replace.sent", { number, name: player }));
    });
}
