// The player's page: it shows the screen that the session's state calls for.
import { byId, el, fill, update } from "../../report/dom.js";
import { closeDialogs } from "../common/dialog.js";
import { startHeader } from "../common/header.js";
import { clearToasts, placeToasts, toast } from "../common/notices.js";
import { loadWords, onLanguage, t } from "../common/words.js";
import { Alerts, soundSwitch } from "./alerts.js";
import { lobby } from "./lobby.js";
import { ReadyCheck } from "./ready.js";
import { resultsSwitch } from "./results.js";
import { Session } from "./session.js";
import { Table } from "./table.js";

const session = new Session({ onChange: draw, onUndelivered: () => toast(t("refused.unsent")) });
const alerts = new Alerts();
const readyCheck = new ReadyCheck();
const lobbyScreen = el("div", { class: "lobby stack", tabindex: -1, "aria-live": "polite" });
/** @type {Table | null} */
let table = null;

/** @param {import("../game/types.js").GameRecord} game */
function tableFor(game) {
    if (table?.game.id !== game.id) table = new Table(session, game);
    return table;
}

/** Brings the right screen up to date, and returns it. */
function currentScreen() {
    const { me, finished, badLink } = session;
    if (me && !badLink) {
        if (finished) {
            tableFor(finished).showFinished(finished);
            return tableFor(finished).element;
        }
        if (me.game?.started) {
            tableFor(me.game).showLive(me.game);
            return tableFor(me.game).element;
        }
        if (me.game && me.state === "running") {
            readyCheck.show(session, me.game, me.name);
            return readyCheck.element;
        }
    }
    update(lobbyScreen, ...lobby(session));
    return lobbyScreen;
}

function draw() {
    const main = byId("main"), screen = currentScreen();
    if (main.firstChild !== screen) {
        closeDialogs();
        clearToasts();
        fill(main, screen);
        placeToasts(screen === table?.element ? table.guide : null);
        scrollTo(0, 0);
    }
    document.documentElement.classList.toggle("at-table", screen === table?.element);
    if (document.activeElement === document.body)
        (screen === table?.element ? table : screen).focus({ preventScroll: true });
    alerts.follow(session);
}

loadWords("common", "game", "play").then(() => {
    startHeader(resultsSwitch(session), soundSwitch());
    onLanguage(draw);
    draw();
    session.start();
});
addEventListener("hashchange", () => location.reload()); // a new link, opened in the same tab
