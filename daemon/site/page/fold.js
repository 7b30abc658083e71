// A player's long tables show their first rows until all are asked for. Paper gets them all.
import { button } from "../../report/page/dom.js";

const ROWS_SHOWN = 10, ROWS_SPARED = 3;

/** @param {Element} table @param {string} label */
function foldTable(table, label) {
    const rows = [...table.querySelectorAll("tbody tr")];
    if (rows.length <= ROWS_SHOWN + ROWS_SPARED) return;
    rows[ROWS_SHOWN - 1].classList.add("fold");
    const unfold = button(`${label} (${rows.length})`, () => {
        rows[ROWS_SHOWN - 1].classList.remove("fold");
        unfold.remove();
    }, { class: "unfold" });
    table.parentElement?.after(unfold);
}

for (const table of document.querySelectorAll(".career"))
    foldTable(table, document.querySelector(".bar")?.getAttribute("data-show-all") ?? "");
