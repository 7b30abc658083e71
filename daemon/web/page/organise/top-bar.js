// What stands above every screen: the daemon's troubles, and the list of tournaments.
import { button, byId, el } from "../../report/dom.js";
import { ask } from "../common/dialog.js";
import { t } from "../common/words.js";
import { sentenceNode } from "./answers.js";
import { change, query } from "./commands.js";
import { action, askForm, openMenu } from "./forms.js";
import { showLink } from "./links.js";
import { showRefusal } from "./propose.js";
import { askQuickMatch } from "./quick-match.js";
import { part, show } from "./redraw.js";
import { go, linkTo } from "./route.js";

/** @typedef {import("./types.js").Overview} Overview */

const CHALLENGES_LISTED = 100;

/** What to do so that phones can connect. @param {import("./types.js").Address} address */
export function howToReach({ warning, warning_sentence: sentence }) {
    const listen = sentence?.code === "listens-on-loopback" && sentence.args?.listen;
    return listen ? el("p", {}, t("unreachable.listen"), " ", el("code", {}, `--listen ${listen}`))
        : warning && el("p", {}, sentenceNode(sentence, warning));
}

/** @param {Overview} overview */
export const unreachableNotice = (overview) => Boolean(overview.warning) && part(overview.warning,
    () => el("div", { class: "notice" }, el("strong", {}, t("unreachable.title")),
        howToReach(overview), el("p", { class: "small" }, t("unreachable.paper"))));

/** Such as a backup that failed. @param {Overview} overview */
export const alertsNotice = ({ alerts = [] }) => alerts.length > 0 && part(alerts, () =>
    el("div", { class: "problem", role: "alert" },
        ...alerts.map((alert) => el("p", {}, sentenceNode(alert, alert.code)))));

async function backUp() {
    const answer = await change("backup", {}).catch(showRefusal);
    if (answer) await ask({ title: t("backup.done") }, el("code", {}, answer.file));
}

function renewOwnLink() {
    const labels = { title: t("own.renew"), confirm: t("renew"), text: t("own.renew.hint") };
    askForm(labels, [], async () => {
        location.replace(new URL((await query("renew")).url).hash);
        location.reload();
    });
}

async function showOwnLink() {
    const link = await query("link").catch(showRefusal);
    if (link) showLink(t("own.link"), link, t("own.link.hint"));
}

/** The newest first. @param {import("./types.js").Summary[]} challenges */
const listChallenges = (challenges) => openMenu(t("challenges"),
    challenges.slice(-CHALLENGES_LISTED).reverse().map(({ tournament, state }) =>
        ({ label: tournament, hint: t(`state.${state}`), run: () => go({ t: tournament }) })));

/** @param {Overview} overview */
const openTools = ({ challenges }) => openMenu(t("tools"), [
    !!challenges && action("challenges", () => listChallenges(challenges)),
    action("backup", backUp), action("own.link", showOwnLink), action("own.renew", renewOwnLink),
]);

/** @param {Overview} overview @param {string | undefined} current A tournament.
 * @param {string | undefined} currentSeason @param {boolean} showsRegister */
function topBar(overview, current, currentSeason, showsRegister) {
    const { tournaments, challenges, seasons = [] } = overview;
    const listed = tournaments.map(({ tournament, state }) => ({ tournament, state })).reverse();
    const tabs = () => listed.map(({ tournament, state }) => linkTo({ t: tournament }, {
        class: `pill ${state}`, "aria-current": tournament === current && "page",
        title: t(`state.${state}`), "data-key": `tournament ${tournament}`,
    }, el("span", { class: "clipped" }, tournament)));
    const seasonTabs = () => seasons.map((season) => linkTo({ season }, {
        class: "pill", "aria-current": season === currentSeason && "page",
        "data-key": `season ${season}`,
    }, el("span", { class: "clipped" }, t("season.named", { name: season }))));
    const showsSetup = !current && !currentSeason && !showsRegister;
    const shown = [listed, seasons, challenges, current, currentSeason, showsRegister];
    return part(shown, () => el("div", { class: "top-bar" },
        el("nav", { "aria-label": t("tournaments") },
            linkTo({ new: "" }, { class: "pill", "data-key": "new",
                "aria-current": showsSetup && "page" }, `+ ${t("setup.title")}`),
            button(`+ ${t("quick")}`, askQuickMatch, { class: "pill", "data-key": "quick" }),
            listed.length > 0 && linkTo({ register: "" }, { class: "pill", "data-key": "register",
                "aria-current": showsRegister && "page" }, t("register")),
            ...seasonTabs(), ...tabs()),
        button(t("tools"), () => openTools(overview), { class: "quiet", "data-key": "tools" })));
}

/** Scrolls the list of tournaments, and not the page, until the current one is in sight. */
function revealCurrent() {
    const current = byId("top-bar").querySelector("[aria-current]"), list = current?.parentElement;
    if (!current || !list) return;
    const own = current.getBoundingClientRect(), frame = list.getBoundingClientRect();
    if (own.top < frame.top || own.bottom > frame.bottom)
        list.scrollTop += (own.top + own.bottom - frame.top - frame.bottom) / 2;
    if (own.left < frame.left || own.right > frame.right)
        list.scrollLeft += (own.left + own.right - frame.left - frame.right) / 2;
}

matchMedia("(orientation: portrait)").addListener(revealCurrent);

/** A list that has not changed stays where the organiser has scrolled it.
 * @param {Parameters<typeof topBar>} shown */
export function showTopBar(...shown) {
    const holder = byId("top-bar"), before = holder.firstChild;
    show(holder, [topBar(...shown)]);
    if (holder.firstChild !== before) revealCurrent();
}
