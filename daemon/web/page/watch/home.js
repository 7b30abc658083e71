// The list of tournaments, and every live board.
import { el, update } from "../../report/dom.js";
import { request } from "../common/api.js";
import { language, t } from "../common/words.js";
import { watchLink } from "../game/record.js";
import { seasonLink } from "./season.js";
import { Tiles } from "./tiles.js";
import { setTitle, stateBadge, summary } from "./view.js";

/** @typedef {import("../game/types.js").Listing} Listing */

const STATES = ["running", "paused", "waiting", "finished"];

/** @param {Listing} listing */
function card(listing) {
    const { tournament } = listing;
    return el("a", { class: "card listing", href: watchLink(tournament), "data-key": tournament },
        el("h2", {}, tournament), stateBadge(listing.state),
        el("p", { class: "soft small" }, summary(listing, listing.players)));
}

/** @param {string} name */
function seasonCard(name) {
    const link = seasonLink(name);
    link.className = "card listing";
    return link;
}

/** @returns {import("./view.js").View} */
export function homeView() {
    const list = el("div", { class: "listings" }), live = new Tiles();
    const seasons = el("section", { class: "stack", hidden: true });
    setTitle(t("tournaments"));
    return {
        element: el("div", { class: "stack loose" },
            el("section", { class: "stack" }, el("h1", {}, t("tournaments")), list,
                el("p", {}, el("a", { class: "button", href: `site/${language()}/` }, t("site")))),
            seasons, live.element),
        games: live,
        async fetch() {
            /** @type {[Listing[], string[]]} */
            const [listings, names] =
                await Promise.all([request("api/tournaments"), request("api/seasons")]);
            seasons.hidden = !names.length;
            update(seasons, names.length > 0 && el("h2", {}, t("season.list")),
                el("div", { class: "listings" }, ...names.map(seasonCard)));
            listings.sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
            update(list, ...listings.map(card),
                !listings.length && el("p", { class: "soft" }, t("none")));
            return listings;
        },
    };
}
