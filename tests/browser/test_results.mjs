// Where things stand, as spectators and players are shown it.
import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP, PHONE, scrollsSideways } from "./browser.mjs";
import { Person, startDaemon } from "./daemon.mjs";

const KHAI = "Nguyễn Thị Minh Khai", THU = "Nguyễn Thị Minh Thư";

test("a match's page leads with the match, and keeps a paused game", async (t) => {
    const daemon = await startDaemon(t,
        `games = 3\nopening = standard\n[human ${KHAI}]\n[human ${THU}]\n`);
    const khai = await daemon.openAs(KHAI, PHONE), thu = await daemon.openAs(THU, PHONE);
    const watcher = new Person("", await daemon.open(`${daemon.url}/#tournament=cup`, PHONE));
    for (const person of [khai, thu]) await person.press("ready");
    await khai.place("j10");
    await watcher.seesStone("j10");
    await watcher.sees(".caption", /Board 1 · Game 1.*0 – 0/);
    assert.deepEqual(await watcher.page.locator(".tile b").evaluateAll((all) => all.map((each) =>
        each.scrollWidth > each.clientWidth)), [false, false, false]);

    daemon.ctl("pause", "cup");
    await watcher.sees(".caption", "Paused");
    await watcher.page.locator(".tile").click();
    await watcher.page.setViewportSize(DESKTOP.viewport);
    await watcher.page.reload();
    await watcher.sees(".outcome", "Paused");
    await watcher.seesStone("j10");
    await watcher.sees(".match-seats .clock", /^29:\d\d|30:00$/);
    assert.equal(await scrollsSideways(watcher.page), false);

    daemon.ctl("resume", "cup");
    daemon.ctl("paper", "cup");
    for (const winner of ["draw", KHAI, THU]) daemon.ctl("game", "cup", "1", winner);
    await watcher.sees(".scoreboard", `${KHAI} 1½ – 1½ ${THU}The match is drawn.`);
    await watcher.sees(".games", `1 Draw2 ${KHAI}3 ${THU}`);
    daemon.ctl("annul", "cup", "1", "3");
    daemon.ctl("forfeit", "cup", "1", KHAI);
    await watcher.sees(".verdict", `${KHAI} forfeited the match. ${THU} has won the match.`);
    await watcher.sees(".scoreboard b", "games 1½ – ½");
});

test("a player reaches his standing, matches and byes, and is told when he is out", async (t) => {
    const daemon = await startDaemon(t,
        "format = knockout\nbest_of = 1\n[human An]\n[human Chi]\n[human Dung]\n");
    const an = await daemon.openAs("An", PHONE), dung = await daemon.openAs("Dung", PHONE);
    await an.sees("[data-situation=bye]");
    await dung.sees(".ready", "Round 1 · Board 1");
    daemon.ctl("forfeit", "cup", "2", "Dung");
    await dung.sees("[data-situation=knocked-out]");
    await dung.sees(".figures", "3 / 3");
    await an.sees(".ready");
    await an.press("results");
    await an.sees("dialog .own-matches", /Round 1Bye.*Round 2 · Board 1ChiTo be played/);
    await an.sees("dialog .figures");
    await dung.page.goto(`${daemon.url}/#tournament=cup`);
    await dung.sees(".bracket", /Final.*An.*Chi/);
    assert.equal(await scrollsSideways(dung.page), false);
});

test("spectators see the tie-breaks", async (t) => {
    const daemon = await startDaemon(t, "format = swiss\nrounds = 2\nbest_of = 1\n" +
        "on_paper = yes\nrank_by = points, buchholz\n" +
        ["An", "Chi", "Dung", "Em"].map((name) => `[human ${name}]\n`).join(""));
    const watcher = new Person("", await daemon.open(`${daemon.url}/#tournament=cup`, PHONE));
    daemon.ctl("game", "cup", "1", "An");
    daemon.ctl("game", "cup", "2", "Chi");
    await watcher.sees("thead", "PointsBuchholzRatingW–D–L");
    const scores = await watcher.page.evaluate(async () => {
        const { scoreText } = await import(`${location.origin}/page/common/numbers.js`);
        return [0.5, 12.25, 1523.456789, 2000].map(scoreText);
    });
    assert.deepEqual(scores, ["½", "12.25", "1523.46", "2000"]);
    await watcher.sees("tbody tr", /Dung01→ 1\d{3}0–0–1/);
    assert.equal(await scrollsSideways(watcher.page), false);
});
