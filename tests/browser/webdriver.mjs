// Debian's Firefox and WebKit, which Playwright cannot drive. Both take WebDriver's commands:
// WebKit over HTTP, and Firefox over its own Marionette socket, since Debian has no geckodriver.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram } from "./browser.mjs";
import { eventually } from "./daemon.mjs";

/** @typedef {import("node:test").TestContext} TestContext */

/** Each as WebDriver's path, and as Marionette's name. */
const COMMANDS = {
    navigate: ["url", "Navigate"],
    run: ["execute/sync", "ExecuteScript"],
    act: ["actions", "PerformActions"],
};
/** @typedef {(command: keyof typeof COMMANDS, parameters: object) => Promise<any>} Driver */

const [FIREFOX, WEBKIT, XVFB] = ["firefox-esr", "WebKitWebDriver", "Xvfb"].map(findProgram);

/** A home folder for programs that are ended, with their children, when the test is.
 * @param {TestContext} test */
function temporaryHome(test) {
    const folder = mkdtempSync(join(tmpdir(), "gomokud-"));
    /** @type {import("node:child_process").ChildProcess[]} */
    const children = [];
    test.after(async () => {
        for (const child of children.reverse()) {
            if (!child.pid || child.exitCode !== null || child.signalCode) continue;
            process.kill(-child.pid);
            await once(child, "exit");
        }
        rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    });
    /** @param {string} program @param {string[]} words @param {object} variables */
    const start = (program, words, variables = {}) => {
        const env = { PATH: process.env.PATH, HOME: folder, LANG: "C.UTF-8", ...variables };
        const child = spawn(program, words,
            { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
        children.push(child);
        return child.stdout.resume();
    };
    return { folder, start };
}

/** Marionette's messages, each "LENGTH:JSON". @param {import("node:net").Socket} socket */
async function* messagesFrom(socket) {
    let bytes = Buffer.alloc(0);
    for await (const chunk of socket) {
        bytes = Buffer.concat([bytes, chunk]);
        for (let start; (start = bytes.indexOf(":") + 1) > 0;) {
            const end = start + parseInt(bytes.toString());
            if (bytes.length < end) break;
            yield JSON.parse(bytes.subarray(start, end).toString());
            bytes = bytes.subarray(end);
        }
    }
}

/** @param {TestContext} test @returns {Promise<Driver>} */
export async function startFirefox(test) {
    const { folder, start } = temporaryHome(test);
    // Without DNS it reaches none of its maker's services.
    writeFileSync(join(folder, "user.js"),
        'user_pref("marionette.port", 0); user_pref("network.dns.disabled", true);');
    start(FIREFOX, ["--headless", "--marionette", "--no-remote", "--profile", folder]);
    const port = await eventually(() =>
        parseInt(readFileSync(join(folder, "MarionetteActivePort"), "utf8")) || assert.fail());
    const socket = connect(port, "127.0.0.1").on("error", () => {});
    const messages = messagesFrom(socket);
    await messages.next(); // its greeting
    /** @param {string} name @param {object} parameters */
    const send = async (name, parameters) => {
        const text = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
        socket.write(`${Buffer.byteLength(text)}:${text}`);
        const [, , error, result] = (await messages.next()).value;
        assert.equal(error, null);
        return result?.value;
    };
    await send("NewSession", {});
    return (command, parameters) => send(COMMANDS[command][1], parameters);
}

async function freePort() {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    await once(server.close(), "close");
    return port;
}

/** @param {TestContext} test @returns {Promise<Driver>} */
export async function startWebKit(test) {
    const { start } = temporaryHome(test);
    const [display] = await once(start(XVFB, ["-displayfd", "1", "-nolisten", "tcp"]), "data");
    const port = await freePort(), url = `http://127.0.0.1:${port}`;
    start(WEBKIT, [`--port=${port}`],
        { DISPLAY: `:${parseInt(display)}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" });
    /** @param {string} path @param {object} parameters */
    const send = async (path, parameters) => {
        const body = JSON.stringify(parameters);
        const answer = await fetch(`${url}/${path}`, { method: "POST", body });
        const { value } = await answer.json();
        assert.ok(answer.ok, JSON.stringify(value));
        return value;
    };
    await eventually(() => fetch(`${url}/status`));
    const { sessionId } = await send("session", { capabilities: {} });
    return (command, parameters) =>
        send(`session/${sessionId}/${COMMANDS[command][0]}`, parameters);
}
