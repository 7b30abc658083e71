// The player's page beyond caro on a phone: the keyboard, renju, an engine, and having no game.
import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP, PHONE, SPARRING } from "./browser.mjs";
import { eventually, Person, startDaemon } from "./daemon.mjs";

const PEOPLE = "[human An]\n[human Chi]\n";

/** @param {Person} person @param {string} key */
async function enter(person, key) {
    await person.page.locator(`[data-key="${key}"]`).press("Enter");
}

/** @param {Person} person @param {string} task @param {string} points */
async function typeTurn(person, task, points) {
    await person.awaitTask(task);
    for (const point of points.split(" ")) await person.type(point);
    await person.page.keyboard.press("Enter");
}

test("a taraguchi-10 opening, by keyboard", async (t) => {
    const daemon = await startDaemon(t,
        `rule = renju\nsize = 15\nopening = taraguchi-10\n${PEOPLE}`);
    const an = await daemon.openAs("An", DESKTOP), chi = await daemon.openAs("Chi", DESKTOP);
    for (const person of [an, chi]) await enter(person, "ready");
    await an.awaitTask("place");
    await an.type("g8");
    await an.sees(".toast", "must go in the shaded area");
    await typeTurn(an, "place", "h8");
    await chi.sees("#spoken", "Black at h8");
    await enter(chi, "black");
    await typeTurn(an, "place", "h9");
    await enter(chi, "black");
    await typeTurn(chi, "place", "h10");
    await enter(an, "white");
    await typeTurn(an, "place", "h7");
    await enter(chi, "other");

    daemon.expectedErrors = [/status of 422/];
    await typeTurn(chi, "propose", "i4 i5 i6 i7 i8 i9 i10 i11 i12 g12");
    await chi.sees(".toast", "turned or mirrored");
    await chi.page.keyboard.press("Backspace");
    await typeTurn(chi, "propose", "j12");
    await an.awaitTask("keep");
    assert.equal((await an.stones(".offered")).length, 10);
    await typeTurn(an, "keep", "i9");
    await an.awaitTask("place");
    await an.type("g9");
    await chi.awaitTask("place");
    await chi.pressAndConfirm("pass");
    await an.sees(".guide", "Chi passed.");
    await an.pressAndConfirm("pass");
    await chi.sees(".guide", "Both players passed.");
    assert.deepEqual(daemon.records().map(({ black, moves }) => [black, moves.join(" ")]),
        [["Chi", "h8 h9 h10 h7 i9 g9 pass pass"]]);
});

test("a number is named, and a foul is marked", async (t) => {
    const daemon = await startDaemon(t,
        `rule = renju\nsize = 15\nopening = yamaguchi\nmark_fouls = yes\n${PEOPLE}`);
    const an = await daemon.openAs("An", PHONE), chi = await daemon.openAs("Chi", PHONE);
    for (const person of [an, chi]) await person.press("ready");
    await an.place("h8", "g7", "i8");
    await an.press("more");
    await an.press("confirm");
    await chi.press("white");
    await chi.place("a1");
    await an.sees(".guide", "Offer 2 fifth moves");
    await an.tap("j9", "c3", "c3");
    await chi.awaitTask("keep");
    await chi.tap("j9", "j9");
    await chi.place("a3");
    await an.place("j10");
    await chi.place("a5");
    await an.sees(".foul[data-point=j8]");
    await an.tap("j8");
    await an.sees(".guide", "That point is a foul");
    await an.press("confirm");
    await chi.sees(".guide", "An made a double three");
});

test("a game against an engine, by mouse", async (t) => {
    const daemon = await startDaemon(t, "best_of = 1\n[human An]\n" +
        `[engine sparring]\ncommand = "${SPARRING}"\nmove_time = 20s\n`);
    const an = await daemon.openAs("An", DESKTOP);
    /** @param {string} name */
    const click = async (name) => {
        const { x, y } = await an.locate(name);
        await an.page.mouse.click(x, y);
    };
    await an.press("ready");
    await an.awaitTask("place");
    for (const name of ["j10", "k11", "h9", "h9"]) await click(name);
    await an.seesStone("h9");
    // An plays along the edges, out of the way, until the engine has won.
    const edges = [..."acegikmoqs"].flatMap((column) => [`${column}1`, `${column}19`]);
    for (;;) {
        await an.sees(".table:not([data-task=wait], [aria-busy=true])");
        const task = await an.page.locator(".table").getAttribute("data-task");
        if (task === "over") break;
        const taken = await an.stones();
        if (task === "choose") await an.press("black");
        else await click(edges.find((name) => !taken.includes(name)) ?? assert.fail("no winner"));
    }
    await an.sees(".guide", "sparring won");
    assert.deepEqual(await an.stones(), daemon.records()[0].moves);
});

test("a player without a game is told why", async (t) => {
    const daemon = await startDaemon(t, `format = swiss\nrounds = 2\ncheck_in = yes\n${PEOPLE}` +
        "[human Dung]\n");
    const an = await daemon.openAs("An", PHONE), dung = await daemon.openAs("Dung", PHONE);
    await an.sees("[data-situation=waiting]");
    for (const name of ["An", "Chi", "Dung"]) daemon.ctl("check-in", "cup", name);
    daemon.ctl("start", "cup");
    await dung.sees("[data-situation=bye]");
    await an.press("ready");
    await an.sees(".ready .deadline", /\d:\d\d/);
    daemon.ctl("pause", "cup");
    await an.sees("[data-situation=paused]");
    daemon.ctl("resume", "cup");
    daemon.ctl("paper", "cup");
    await an.sees("[data-situation=paper]", "Play Chi at a real board");
    daemon.ctl("withdraw", "cup", "Dung");
    await dung.sees("[data-situation=withdrawn]");

    daemon.expectedErrors = [/status of 401/];
    daemon.ctl("renew", "cup", "An");
    await an.sees("[data-situation=bad-link]");
    await an.page.goto(daemon.link("An"));
    await an.sees("[data-situation=paper]");
});

test("players and spectators follow the organiser's rulings", async (t) => {
    const daemon = await startDaemon(t, `best_of = 3\n${PEOPLE}`);
    const an = await daemon.openAs("An", PHONE), chi = await daemon.openAs("Chi", PHONE);
    const spectator = new Person("",
        await daemon.open(`${daemon.url}/#tournament=cup&match=1`, PHONE));
    for (const person of [an, chi]) await person.press("ready");
    await an.pressAndConfirm("resign");
    await spectator.sees(".outcome", "Chi won");
    await chi.sees(".guide", "You won!");
    assert.equal(await chi.page.getByRole("link", { name: "Replay" }).getAttribute("href"),
        "./#tournament=cup&match=1&game=1");

    daemon.ctl("correct", "cup", "1", "1", "draw", "agreed before");
    for (const person of [an, spectator]) await person.sees(".guide, .outcome", "Draw");
    await chi.press("continue");
    daemon.expectedErrors = [/status of 404/];
    daemon.ctl("annul", "cup", "1", "1");
    await an.sees(".ready", "0 – 0");
    await spectator.sees(".outcome", "Waiting for the players");

    daemon.ctl("paper", "cup");
    daemon.ctl("game", "cup", "1", "An");
    await spectator.sees(".outcome", "An won");
    daemon.ctl("forfeit", "cup", "1", "An");
    await chi.sees(".own-matches", /Round 1.*An.*0 – 1.*An forfeited/);
    await spectator.page.locator(".breadcrumbs a").click();
    await spectator.sees(".pairing", "An forfeited");
});

test("a player sees the next opponent, and why a match ended early", async (t) => {
    const daemon = await startDaemon(t, `format = round-robin\nrounds_by_hand = yes\n${PEOPLE}` +
        "[human Dung]\n[human Em]\n");
    const an = await daemon.openAs("An", PHONE), em = await daemon.openAs("Em", PHONE);
    await an.sees(".own-matches", /Round 1.*Em.*To be played/);
    daemon.ctl("start-round", "cup");
    for (const person of [an, em]) await person.press("ready");
    await em.pressAndConfirm("resign");
    await an.sees(".guide", "You won!");
    daemon.ctl("forfeit", "cup", "1", "An");
    await em.sees(".guide", "An forfeited the match.");
    await em.press("continue");
    await em.sees(".own-matches", /Round 1.*An forfeited.*Round 2.*To be played/);
});

test("a lost network, a pause, and the device's switches", async (t) => {
    const daemon = await startDaemon(t, `opening = pro\n${PEOPLE}`);
    const an = await daemon.openAs("An", PHONE), chi = await daemon.openAs("Chi", PHONE);
    for (const person of [an, chi]) await person.press("ready");
    await an.pressAndConfirm("resign");
    for (const person of [an, chi]) await person.press("continue");
    await an.awaitTask("wait");
    daemon.expectedErrors = [/net::ERR_/];
    await an.page.context().setOffline(true);
    await an.sees(".offline", "No connection");
    await chi.place("j10");
    await an.page.context().setOffline(false);
    await an.place("k10");
    await chi.sees(".guide", "outside the central 5×5");

    daemon.ctl("pause", "cup");
    await chi.sees("[data-situation=paused]");
    daemon.ctl("resume", "cup");
    for (const person of [an, chi]) await person.press("ready");
    await chi.place("m10");

    for (const key of ["language", "theme", "sound"]) await an.press(key);
    await an.page.reload();
    await an.sees("html[lang=vi] .guide", "Đến lượt bạn");
    await an.sees("[data-key=sound][aria-pressed=false]");
    assert.equal(await an.page.evaluate(() => getComputedStyle(document.body).backgroundColor),
        "rgb(22, 22, 21)");
});

test("of 64 live boards, only those on the screen are drawn", async (t) => {
    const people = Array.from({ length: 128 }, (_, i) => `[human P${i}]\n`).join("");
    const daemon = await startDaemon(t, `format = knockout\n${people}`);
    const spectator = new Person("", await daemon.open(`${daemon.url}/#tournament=cup`, PHONE));
    await eventually(async () => assert.equal(await spectator.page.locator(".tile").count(), 64));
    await spectator.sees(".tile:first-child .board");
    assert.ok(await spectator.page.locator(".tile .board").count() < 16);
    await spectator.page.locator(".tile").last().scrollIntoViewIfNeeded();
    await spectator.sees(".tile:last-child .board");
    daemon.ctl("forfeit", "cup", "1", "P0");
    await spectator.sees(".pairing .winner", "P127");
});
