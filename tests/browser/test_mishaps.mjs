// What goes wrong at a club: slips of the finger, a bad network, many tabs and old phones.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import test from "node:test";
import { CLUB_HOST, DESKTOP, PHONE } from "./browser.mjs";
import { Person, startDaemon } from "./daemon.mjs";

const PEOPLE = "[human An]\n[human Chi]\n";

/** A network between a phone and the daemon, which can go silent without closing anything.
 * @param {import("node:test").TestContext} t @param {string} target */
async function startNetwork(t, target) {
    /** @type {import("node:http").IncomingMessage[]} */
    const streams = [];
    const network = {
        url: "",
        /** What it swallows of a POST: "request", "answer" or "". */
        swallows: "",
        hangStreams: () => streams.splice(0).forEach((stream) => stream.unpipe()),
    };
    const server = createServer((asked, reply) => {
        const { method, headers, url = "" } = asked;
        const swallowed = method === "POST" && network.swallows;
        if (swallowed === "request") return;
        const onward = request(target + url, { method, headers }, (answer) => {
            if (swallowed) return;
            if (url.startsWith("/api/events")) streams.push(answer);
            answer.pipe(reply.writeHead(answer.statusCode ?? 0, answer.headers));
        });
        asked.pipe(onward).on("error", () => reply.destroy());
        reply.on("close", () => onward.destroy());
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    t.after(() => server.close().closeAllConnections());
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    network.url = `http://${CLUB_HOST}:${port}`;
    return network;
}

function becomeOld() {
    Reflect.deleteProperty(Array.prototype, "at");
    Reflect.deleteProperty(Element.prototype, "replaceChildren");
    for (const name of ["showModal", "close"])
        Reflect.deleteProperty(HTMLDialogElement.prototype, name);
    for (const name of ["SharedWorker", "BroadcastChannel"]) Reflect.deleteProperty(window, name);
}

test("an old phone on plain HTTP, with connections that hang and a page that sleeps", async (t) => {
    const daemon = await startDaemon(t, `opening = standard\n${PEOPLE}`);
    const network = await startNetwork(t, daemon.url);
    const an = new Person("An", await daemon.open("about:blank", PHONE));
    await an.page.addInitScript(becomeOld);
    await an.page.goto(daemon.link("An").replace(daemon.url, network.url));
    assert.equal(await an.page.evaluate(() => isSecureContext), false);
    const chi = await daemon.openAs("Chi", PHONE);
    for (const person of [an, chi]) await person.press("ready");

    await an.awaitTask("place");
    network.swallows = "request";
    await an.tap("j10", "j10");
    await an.sees(".toast", "That did not get through");
    const [notice, board] = await Promise.all([".toast", ".board"].map(async (selector) =>
        await an.page.locator(selector).boundingBox() ?? assert.fail(selector)));
    assert.ok(notice.y >= board.y + board.height, "it covers neither the names nor the board");

    network.swallows = "answer";
    network.hangStreams();
    await an.press("confirm");
    await chi.place("k10");
    await an.seesStone("k10");
    await an.awaitTask("place");
    assert.equal(await an.page.locator(".toast").count(), 0);

    network.swallows = "";
    await an.place("j11");
    const devTools = await an.page.context().newCDPSession(an.page);
    await devTools.send("Page.setWebLifecycleState", { state: "frozen" });
    network.hangStreams();
    await chi.place("k11");
    await devTools.send("Page.setWebLifecycleState", { state: "active" });
    await an.seesStone("k11");
    await an.pressAndConfirm("resign");
    await an.sees(".guide", "An resigned.");
});

test("an older browser is told so", async (t) => {
    const daemon = await startDaemon(t, PEOPLE);
    const page = await daemon.open("about:blank", PHONE);
    await page.addInitScript(() => Reflect.deleteProperty(window, "PointerEvent"));
    await page.route("**/main.js", (route) => route.fulfill({ contentType: "text/javascript" }));
    for (const path of ["/", "/play", "/organise"]) {
        await page.goto(daemon.url + path);
        assert.match(await page.locator("body").innerText(), /too old[^]*quá cũ/);
    }
});

test("seven tabs of one browser all play and follow", async (t) => {
    const daemon = await startDaemon(t, `opening = standard\n${PEOPLE}`);
    const an = await daemon.openAs("An", DESKTOP);
    await an.sees(".ready");
    /** @param {string} url @param {string} selector */
    const openTab = async (url, selector) => {
        const tab = new Person("", await an.page.context().newPage());
        await tab.page.goto(url);
        await tab.sees(selector);
        return tab;
    };
    const spectators = [];
    for (let i = 0; i < 5; i++) spectators.push(await openTab(daemon.url, ".tile"));
    const chi = await openTab(daemon.link("Chi"), ".ready");
    for (const person of [an, chi]) await person.press("ready");
    await an.awaitTask("place");
    await an.type("j10");
    for (const tab of [chi, ...spectators]) await tab.seesStone("j10");
});

test("a draw and a resignation outlast the opponent's move", async (t) => {
    const daemon = await startDaemon(t, `opening = standard\n${PEOPLE}`);
    const an = await daemon.openAs("An", PHONE), chi = await daemon.openAs("Chi", PHONE);
    for (const person of [an, chi]) await person.press("ready");
    await chi.press("offer-draw");
    await an.place("j10");
    await chi.seesStone("j10");
    await chi.page.locator("dialog .primary").click();
    await an.press("decline-draw");
    await chi.sees(".guide", "An declined your offer of a draw.");

    await an.press("resign");
    for (const key of ["Tab", "Tab", "Shift+Tab"]) await an.page.keyboard.press(key);
    await an.sees("dialog .primary:focus");
    await chi.place("k10");
    await an.seesStone("k10");
    await an.page.keyboard.press("Enter");
    await chi.sees(".guide", "An resigned.");
});

test("a double tap names no number, and a swap and the number are told", async (t) => {
    const daemon = await startDaemon(t, `rule = renju\nsize = 15\nopening = soosyrv-8\n${PEOPLE}`);
    const an = await daemon.openAs("An", PHONE), chi = await daemon.openAs("Chi", PHONE);
    await an.page.clock.install();
    for (const person of [an, chi]) await person.press("ready");
    await an.place("h8", "h9", "h10");
    await chi.press("black");
    await an.sees(".guide", "Chi swapped sides.");
    await an.tap("h7");

    // The page's time stands still between the two taps, however slow this machine is.
    await an.page.locator("[data-key=confirm]").hover();
    await an.page.clock.pauseAt(await an.page.evaluate(() => Date.now() + 60_000));
    const box = await an.page.locator("[data-key=confirm]").boundingBox() ?? assert.fail();
    const tap = () => an.page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
    await tap();
    await an.awaitTask("name");
    await tap();
    await an.page.clock.resume();
    for (const key of ["more", "more", "confirm"]) await an.press(key);

    await chi.sees(".guide", "Whoever has Black offers 3 fifth moves");
    await chi.press("black");
    await an.sees(".guide", "Chi did not swap.");
    await chi.awaitTask("propose");
    await chi.tap("g8", "a1", "i8");
    await chi.sees(".guide", "g8 and i8 count as one move");
    assert.deepEqual(await chi.stones(".symmetric"), ["g8", "i8"]);
});
