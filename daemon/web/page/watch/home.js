// The list of tournaments, and every live board.
import { request } from "../common/api.js";
import { el, update } from "../common/dom.js";
import { language, t } from "../common/words.js";
import { watchLink } from "../game/record.js";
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

/** @returns {import("./view.js").View} */
export function homeView() {
    const list = el("div", { class: "listings" }), live = new Tiles();
    setTitle(t("tournaments"));
    return {
        element: el("div", { class: "stack loose" },
            el("section", { class: "stack" }, el("h1", {}, t("tournaments")), list,
                el("p", {}, el("a", { class: "button", href: `site/${language()}/` }, t("site")))),
            live.element),
        games: live,
        async fetch() {
            /** @type {Listing[]} */
            const listings = await request("api/tournaments");
            listings.sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
            update(list, ...listings.map(card),
                !listings.length && el("p", { class: "soft" }, t("none")));
            return listings;
        },
    };
}
