// Members on their phones: a championship from one sign-up code, the register, and challenges.
import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP, PHONE, scrollsSideways } from "./browser.mjs";
import { Daemon, eventually, Person } from "./daemon.mjs";
import { choose, confirm, follow, openOrganiserPage, press, printed, REFUSED, shows }
    from "./organiser.mjs";

/** @typedef {import("playwright-core").Page} Page */

/** The strongest first. */
const NAMES = ["An", "Bình", "Chi", "Dũng", "Em", "Giang", "Hà", "Khoa", "Lan", "Minh", "Nam",
    "<b>O"];

/** @param {Daemon} daemon @param {string[]} words */
const ask = (daemon, ...words) => JSON.parse(daemon.ctl("--json", ...words));

/** A real tap waits for frames to be drawn and for the guard against double taps, and with twelve
 * pages that is most of the time. Other tests tap these buttons.
 * @param {Page} page @param {string} selector @param {{timeout?: number}} [patience] */
const trigger = (page, selector, patience) =>
    page.locator(`${selector}:enabled`).last().dispatchEvent("click", {}, patience);

/** @param {Daemon} daemon @param {string} code @param {string} name */
async function fillIn(daemon, code, name) {
    const person = new Person(name, await daemon.open(code, PHONE));
    await person.page.getByLabel("Your name").fill(name);
    return person;
}

/** A page gives up on a slow answer and asks its player to try again, as on a loaded machine.
 * @param {Person} person @param {string} key @param {string} outcome A selector. */
const pressUntil = ({ page }, key, outcome) => eventually(async () => {
    const patience = { timeout: 15_000 };
    if (await page.locator(outcome).count()) return;
    // An earlier try may have got as far as the question, which covers the button.
    if (!await page.locator(".answer .waiting, dialog").count())
        await trigger(page, `[data-key="${key}"]`, patience);
    if (key === "resign") await trigger(page, "dialog .primary", patience);
    await page.locator(outcome).waitFor(patience);
});

/** From the ready check to the result, which both must see. @param {Person} winner
 * @param {Person} loser */
async function play(winner, loser) {
    await Promise.all([winner, loser].map((each) => pressUntil(each, "ready", ".table")));
    await pressUntil(loser, "resign", '[data-key="continue"]');
    await Promise.all([winner, loser].map(({ page }) => trigger(page, '[data-key="continue"]')));
}

/** Plays each round once it is paired, and the stronger player wins.
 * @param {Daemon} daemon @param {string} tournament @param {Person[]} people Strongest first. */
async function playThrough(daemon, tournament, people, rounds = 3) {
    for (let round = 1; round <= rounds; round++) {
        /** @type {{players: string[]}[]} */
        const matches = await eventually(() =>
            ask(daemon, "status", tournament, String(round)).rounds[0].matches);
        await Promise.all(matches.map(({ players }) => {
            const [winner, loser] = people.filter(({ name }) => players.includes(name));
            return play(winner, loser);
        }));
    }
}

/** @param {Page} page @param {string} name @returns {Promise<string>} The sign-up link. */
async function createWithSignUp(page, name, more = async () => {}) {
    await page.locator('[data-key="new"]').click();
    await page.getByLabel("Tournament name").fill(name);
    await page.getByLabel("People sign up by QR code").check();
    await page.getByLabel("Each match").selectOption("best_of=1");
    await page.locator('[name="rounds_by_hand"]').uncheck();
    await more();
    await press(page, "Create tournament");
    await shows(page.locator("#main h1"), [name]);
    return page.locator(".sign-up code").innerText();
}

/** @param {Daemon} daemon @param {Page} page @param {string} code */
async function removeJoke(daemon, page, code) {
    const joker = await fillIn(daemon, code, "Nobody");
    await joker.press("sign-up");
    await choose(page.locator(".players li", { hasText: "Nobody" }), "Remove");
    await confirm(page);
    await joker.sees('[data-situation="bad-link"]');
    await joker.page.close();
}

test("twelve phones sign up, play groups and finals, and one comes back", async (context) => {
    const { daemon, page } = await openOrganiserPage(context);
    daemon.expectedErrors = [REFUSED];
    const code = await createWithSignUp(page, "Cup", async () => {
        await page.locator('[name="format"][value="round-robin"]').check();
        await page.locator("summary").first().click();
        await page.locator('[name="groups"]').fill("3");
        await page.getByLabel("Places in the finals").fill("4");
    });
    await removeJoke(daemon, page, code);
    const people = await Promise.all(NAMES.map((name) => fillIn(daemon, code, name)));
    for (const person of people) {
        await trigger(person.page, '[data-key="sign-up"]');
        await person.sees('[data-situation="waiting"]');
    }
    await shows(page.locator(".players strong"), NAMES);
    await press(page, "Start the tournament");
    await playThrough(daemon, "Cup", people);

    // The three seconds have won alike, and only one has a place.
    /** @type {{name: string, group_rank: number}[]} */
    const standings = (await (await fetch(`${daemon.url}/api/tournaments/Cup`)).json()).standings;
    const seconds = standings.filter((row) => row.group_rank === 2);
    daemon.ctl("play-off", "Cup", ...seconds.map(({ name }) => `players=${name}`));
    await people[0].sees(".lobby", "Cup finals");
    await follow(page, "Go to the finals");
    await press(page, "Start the tournament");
    await playThrough(daemon, "Cup finals", people, 2);
    await people[0].sees(".figures", "1 / 4");

    const next = await createWithSignUp(page, "Next week");
    const [an, binh] = people, link = an.page.url();
    await an.page.reload();
    await an.press("join");
    await an.sees(".lobby", "An · Next week");
    assert.equal(an.page.url(), link);
    await binh.page.goto(next);
    await binh.page.getByLabel("Your name").fill("chi");
    await binh.press("sign-up");
    await binh.sees(".problem", "a member called chi");
    assert.equal(await scrollsSideways(binh.page), false);
    await press(binh.page, "Join as Bình");
    await shows(page.locator(".players strong"), ["An", "Bình"]);
    await press(page, "Close sign-up");
    await page.locator(".sign-up").waitFor({ state: "detached" });
    await binh.page.goto(next);
    await binh.sees("main", "Sign-up is closed");
});

/** @param {Page} page */
async function pickAndMend(page) {
    await page.locator('[data-key="new"]').click();
    await page.getByLabel("Tournament name").fill("Week 2");
    await press(page, "Pick members");
    await page.getByRole("button", { name: /^All from/ }).click();
    await confirm(page);
    await page.locator("textarea").fill("Ann");
    await shows(page.locator("#preview td:nth-child(2)"), ["An, Jr member", "Bình member", "Ann"]);
    await press(page, "Create tournament");
    await shows(page.locator(".players strong"), ["An, Jr", "Bình", "Ann"]);
    assert.equal((await printed(page, ".link-card")).length, 4);

    await follow(page, "Members");
    await page.getByLabel("Search").fill("binh");
    await choose(page.locator(".players li"), "This was another person");
    await page.getByLabel("That person's name").fill("Bình B");
    await page.locator("dialog .primary").click();
    await page.locator("dialog .follows").waitFor();
    await confirm(page);
    await shows(page.locator(".players strong"), ["Bình", "Bình B"]);
    await choose(page.locator(".players li").last(), "Merge with another member");
    await page.getByLabel("The same person as").selectOption("Bình");
    await confirm(page);
    await shows(page.locator(".players .hint"), ["2 tournaments, the last Week 2"]);
}

test("a quick match, the register, and a challenge with its rematch", async (context) => {
    const daemon = new Daemon(context);
    await daemon.start("--challenges");
    daemon.expectedErrors = [REFUSED];
    const page = await daemon.open(daemon.ctl("link").trim(), DESKTOP);
    await press(page, "+ Quick match");
    await page.getByLabel("First player", { exact: true }).fill("An, Jr");
    await page.getByLabel("Second player").fill("Bình");
    await page.keyboard.press("Enter");
    await shows(page.locator(".two-codes h3"), ["An, Jr", "Bình"]);
    const { state, rounds } = ask(daemon, "status", "An, Jr – Bình");
    assert.deepEqual([state, rounds[0].matches[0].best_of], ["running", 9]);
    await press(page, "Close");
    daemon.ctl("finish");
    await pickAndMend(page);

    const [an, binh] = await Promise.all(["Ann", "Bình"].map(async (name) =>
        new Person(name, await daemon.open(ask(daemon, "link", name).url, PHONE))));
    await an.press("challenge");
    await an.page.getByLabel("Opponent").selectOption("Bình");
    await an.page.locator('[name="best_of"]').selectOption("1");
    await an.press("send");
    await an.sees(".card", "Waiting for Bình");
    await binh.press("challenge.accept");
    await binh.sees(".ready");
    await play(an, binh);
    await binh.press("rematch");
    await binh.sees(".card", "Waiting for Ann");
    await an.press("challenge.accept");
    await an.pressAndConfirm("call-off");
    await an.sees(".lobby", "Week 2");
    await press(page, "Tools");
    await page.getByRole("button", { name: "Members' challenges" }).click();
    await page.getByRole("button", { name: "Ann – Bình" }).click();
    await page.getByText("First place: Ann").waitFor();
});
