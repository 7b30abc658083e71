// What the report adds to its printed self: links to its sections, and the games.
import { Archive } from "./archive.js";
import { el } from "./dom.js";
import { MatchList } from "./matches.js";
import { Viewer } from "./viewer.js";

function linkSections() {
    const links = [...document.querySelectorAll("section[id]")].map((section) =>
        el("a", { href: `#${section.id}` }, section.querySelector("h2")?.textContent ?? ""));
    document.querySelector("header nav")?.append(...links);
}

/** @param {Archive} archive @param {Element} section */
function showGames(archive, section) {
    const viewer = new Viewer(), list = new MatchList(archive);
    const played = archive.matches.find((match) => match.games.length);
    section.append(el("div", { class: "games" }, played ? viewer.element : "", list.element));
    if (played) {
        const game = archive.game(played, 0);
        viewer.open(game);
        if (played === archive.matches[0]) list.reveal(played, game);
    }

    const follow = () => {
        const found = archive.find(location.hash);
        if (!found) return;
        list.reveal(found.match, found.game);
        if (found.game) viewer.open(found.game);
        (found.game ? viewer : list).element.scrollIntoView({ block: "nearest" });
        viewer.element.focus({ preventScroll: true });
    };
    addEventListener("hashchange", follow);
    // A link to the fragment that is already in the address fires no hashchange.
    addEventListener("click", ({ target }) => {
        if (target instanceof Element && target.closest("a")?.hash === location.hash) follow();
    });
    follow();
}

linkSections();
const packed = document.getElementById("archive");
if (packed?.parentElement) showGames(new Archive(packed.textContent ?? ""), packed.parentElement);
