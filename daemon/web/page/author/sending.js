// Where a version is dropped or chosen, with the curl lines and the starter engines.
import { el, setText, update } from "../../report/dom.js";
import { ApiError, linkToken, OUT_OF_REACH } from "../common/api.js";
import { momentText } from "../common/numbers.js";
import { PART_BYTES, upload } from "../common/versions.js";
import { say, t } from "../common/words.js";

const picker = el("input", { type: "file", class: "visually-hidden" });
const prompt = el("span", { class: "stack" });
const target = el("label", { class: "drop" }, picker, prompt);
const progress = el("progress", { hidden: true });
const outcome = el("p", { role: "status" });
const notes = el("div", { class: "stack" });
const summary = el("summary"), lines = el("div", { class: "stack" });
const terminal = el("details", {}, summary, lines);
const section = el("section", { class: "stack" }, target, progress, outcome, notes, terminal);

/** Said anew in each language. @type {() => string} */
let outcomeText = () => "";

/** @param {() => string} text @param {boolean} isFailure */
function tell(text, isFailure = false) {
    outcomeText = text;
    outcome.className = isFailure ? "failure" : "";
    setText(outcome, text());
}

/** @param {File} file */
async function send(file) {
    const { name } = file;
    progress.hidden = false;
    tell(() => t("send.sending", { name }));
    try {
        const version = await upload(file, linkToken(), (share) => { progress.value = share; });
        tell(() => t("send.sent", { name, version }));
    } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        const isLost = OUT_OF_REACH.includes(error.status);
        const { sentence, message } = error;
        tell(() => isLost ? t("send.lost", { name })
            : t("send.refused", { name, cause: say(sentence) ?? message }), true);
    }
    progress.hidden = true;
}

/** A file that misses the target would take the page's place, so all of the page takes it.
 * @param {() => void} onSent */
export function sendingSection(onSent) {
    /** @param {File[]} files @param {boolean} isFolder */
    const take = (files, isFolder = false) => {
        if (!progress.hidden || files.length === 0) return;
        if (isFolder || files.length > 1) tell(() => t("send.one-file"), true);
        else send(files[0]).then(onSent);
    };
    picker.addEventListener("change", () => {
        take([...picker.files ?? []]);
        picker.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        const { files, items } = event.dataTransfer ?? {};
        take([...files ?? []], items?.[0]?.webkitGetAsEntry()?.isDirectory);
    });
    return section;
}

function curlLines() {
    const url = new URL("api/me/submissions", location.href).href;
    const curl = `curl -H "Authorization: Bearer ${linkToken()}" --data-binary`;
    const inParts = "f=engine.zip; n=$(($(wc -c <$f))); o=0; while [ $o -lt $n ]; do "
        + `tail -c +$((o+1)) $f | head -c ${PART_BYTES} | ${curl} @- "${url}?offset=$o&total=$n"; `
        + `o=$((o+${PART_BYTES})); done`;
    return [el("pre", { class: "line" }, `${curl} @engine.zip ${url}`),
        el("p", { class: "soft small" }, t("send.parts")), el("pre", { class: "line" }, inParts)];
}

/** @param {string} name */
const starter = (name) => el("a", { href: `starters/${name}`, download: name }, name);

/** @param {import("./main.js").Author} author */
export function drawSending({ submissions, status }) {
    const { open, closed, closed_sentence, deadline_at, uploads_per_hour, most_mib } = submissions;
    target.hidden = terminal.hidden = !open || status !== "active";
    update(prompt, el("strong", {}, t("send.drop")),
        el("span", { class: "soft" }, t("send.kinds")));
    setText(outcome, outcomeText());
    update(notes,
        !open && el("p", { class: "card" },
            t("send.closed", { cause: say(closed_sentence) ?? closed ?? "" })),
        open && !!deadline_at && el("p", {}, el("strong", {},
            t("send.deadline", { moment: momentText(deadline_at) }))),
        open && el("p", { class: "soft" },
            t("send.limits", { mib: most_mib, uploads: uploads_per_hour }),
            " ", t("send.starters"), " ", starter("starter.py"), ", ", starter("starter.c")));
    setText(summary, t("send.terminal"));
    update(lines, ...curlLines());
}
