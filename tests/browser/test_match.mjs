// Two people on phones play a whole best of nine, through every failure, while a third watches.
import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP, PHONE } from "./browser.mjs";
import { Daemon, eventually, Person } from "./daemon.mjs";

/** @typedef {{daemon: Daemon, an: Person, binh: Person, spectator: Person}} People */

// The clock is short so that one game can be lost on it. In the others the organiser adds time.
const SETTINGS = "[tournament]\ngame_time = 12s\nstake = 2\n[human An]\n[human <b>Bình]\n";
const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };

/** @param {People} people @param {string} key */
async function getReady({ an, binh }, key) {
    await Promise.all([an.press(key), binh.press(key)]);
}

/** @param {People} people @param {string} key */
async function beginLongGame(people, key = "continue") {
    await getReady(people, key);
    for (const { name } of [people.an, people.binh])
        await eventually(() => people.daemon.ctl("add-time", "cup", name, "30m"));
}

/** @param {Person} first @param {Person} second @param {string} moves */
async function alternate(first, second, moves) {
    for (const [i, move] of moves.split(" ").entries()) await (i % 2 ? second : first).place(move);
}

/** @param {People} people @param {string} score From An's side. @param {string} reason */
async function checkEnd({ an, binh, spectator }, score, reason) {
    await an.sees("[data-task=over] .score b", new RegExp(`^${score}$`));
    await binh.sees("[data-task=over] .score b", score.split(" ").reverse().join(" "));
    await an.sees(".guide", reason);
    await spectator.sees(".outcome", reason);
}

/** @param {Person} person */
function layout({ page }) {
    return page.evaluate(() => ({
        scrolls: document.documentElement.scrollHeight > innerHeight ||
            document.documentElement.scrollWidth > innerWidth,
        boxes: [".board", ".controls"].map((selector) =>
            JSON.stringify(document.querySelector(selector)?.getBoundingClientRect())),
    }));
}

/** @param {Person} person @param {string} from @param {string} to */
async function drag(person, from, to) {
    const touch = await person.page.context().newCDPSession(person.page);
    await touch.send("Input.dispatchTouchEvent",
        { type: "touchStart", touchPoints: [await person.locate(from)] });
    await touch.send("Input.dispatchTouchEvent",
        { type: "touchMove", touchPoints: [await person.locate(to)] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** @param {People} people */
async function secondTakesWhite(people) {
    const { an, binh } = people;
    await an.sees(".ready", "2 points a game");
    await binh.sees(".ready", "trừ khi bị chặn cả hai đầu");
    await beginLongGame(people, "ready");
    await an.sees(".guide", "Place 3 stones: X, O, X");
    const before = [await layout(an), await layout(binh)];
    await an.tap("j10", "c3");
    await an.press("undo");
    await an.tap("a2");
    await an.press("down");
    await an.tap("p15");
    await drag(an, "p15", "k10");
    await an.sees(".name-tag", "k10");
    assert.deepEqual(await an.stones(".ghost"), ["j10", "a1", "k10"]);
    const sent = an.page.waitForRequest((request) => request.method() === "POST");
    await an.press("confirm");
    assert.ok((await sent).postDataJSON().think_ms > 0);
    await binh.press("white");
    await an.sees(".guide", "<b>Bình chose O, so you play X.");
    await alternate(binh, an, "s19 l10 a19 m10 s1 n10");
    await checkEnd(people, "1 – 0", "Five in a row.");
    await an.sees(".score", "Stake +2");
    assert.equal(await binh.page.locator(".board-win").count(), 1);
    assert.deepEqual([await layout(an), await layout(binh)], before);
    assert.ok(!before[0].scrolls && !before[1].scrolls);
}

/** @param {People} people */
async function secondTakesBlackAndTheyDraw(people) {
    const { an, binh } = people;
    await beginLongGame(people);
    await binh.place("j10", "k11", "h9");
    await an.press("black");
    await binh.pressAndConfirm("offer-draw");
    await an.press("decline-draw");
    await binh.place("e5");
    await an.pressAndConfirm("offer-draw");
    await binh.press("accept-draw");
    await checkEnd(people, "1½ – ½", "agreed to a draw");
}

/** @param {Person} opener @param {Person} second @param {string} colour The opener's choice. */
async function addTwo(opener, second, colour) {
    await opener.place("j10", "k11", "h9");
    await second.press("other");
    await second.place("l11", "c3");
    await opener.press(colour);
}

/** @param {People} people */
async function openerTakesBlackAndAPageIsReloaded(people) {
    const { an, binh } = people;
    await beginLongGame(people);
    await addTwo(an, binh, "black");
    await alternate(binh, an, "m11 c4");
    await binh.page.reload();
    await alternate(binh, an, "n11 c5 o11");
    await an.seesStone("o11");
    await an.page.reload();
    await checkEnd(people, "1½ – 1½", "Five in a row.");
}

/** @param {People} people */
async function openerTakesWhiteAndTheDaemonIsKilled(people) {
    const { daemon, an, binh, spectator } = people;
    await beginLongGame(people);
    await addTwo(binh, an, "white");
    await alternate(binh, an, "m11 c4");
    daemon.expectedErrors = [/net::ERR_/];
    await daemon.kill();
    await an.sees(".offline", "No connection");
    await daemon.start();
    await an.sees(".ready", "This game was interrupted");
    await getReady(people, "ready");
    await alternate(binh, an, "n11 c5");
    await spectator.seesStone("c5");
    daemon.expectedErrors = [];
    await binh.place("o11");
    await checkEnd(people, "1½ – 2½", "Five in a row.");
}

/** @param {People} people */
async function aFlagFalls(people) {
    await getReady(people, "continue");
    await people.binh.sees(".to-move .clock.low");
    await checkEnd(people, "1½ – 3½", "An ran out of time.");
}

/** @param {People} people @param {Person} loser @param {string} score */
async function resignation(people, loser, score) {
    await beginLongGame(people);
    await loser.pressAndConfirm("resign");
    await checkEnd(people, score, `${loser.name} resigned.`);
}

/** @param {People} people */
async function checkFinishedMatch({ daemon, an, spectator }) {
    await an.sees(".guide", "You have won the match!");
    await an.press("continue");
    await an.sees("[data-situation=finished]");
    await an.sees(".figures", "1 / 2");
    assert.deepEqual(daemon.records().map(({ black, result, reason }) => [black, result, reason]), [
        ["An", "1-0", "five"], ["An", "1/2-1/2", "agreement"], ["An", "0-1", "five"],
        ["An", "0-1", "five"], ["An", "0-1", "time"], ["<b>Bình", "0-1", "resignation"],
        ["An", "1-0", "resignation"], ["<b>Bình", "0-1", "resignation"],
        ["An", "1-0", "resignation"],
    ]);
    await spectator.press("1");
    await spectator.page.reload();
    await spectator.seesStone("n10");
    await spectator.page.keyboard.press("Home");
    for (let i = 0; i < 3; i++) await spectator.press("right");
    assert.deepEqual(await spectator.stones(), ["j10", "a1", "k10"]);
    await spectator.page.locator(".breadcrumbs a").click();
    await spectator.sees("tbody tr", /^1An1→ 1\d{3}5–1–3\+4/);
    await spectator.page.getByText("Printable report").click();
    await spectator.page.waitForURL(/report\.html\?lang=en$/);
    await spectator.sees("h1", "cup");
}

test("a best of nine on two phones", async (t) => {
    const daemon = new Daemon(t, SETTINGS);
    await daemon.start();
    const an = await daemon.openAs("An", PHONE);
    const binh = await daemon.openAs("<b>Bình",
        { ...SMALL_PHONE, locale: "vi-VN", colorScheme: "dark" });
    const spectator = new Person("", await daemon.open(daemon.url, DESKTOP));
    await spectator.page.locator(".tile").click();
    const people = { daemon, an, binh, spectator };

    await secondTakesWhite(people);
    await secondTakesBlackAndTheyDraw(people);
    await openerTakesBlackAndAPageIsReloaded(people);
    await openerTakesWhiteAndTheDaemonIsKilled(people);
    await aFlagFalls(people);
    for (const score of ["2½ – 3½", "3½ – 3½", "4½ – 3½", "5½ – 3½"])
        await resignation(people, binh, score);
    await checkFinishedMatch(people);
});
