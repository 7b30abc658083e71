// Fills in a text's blanks exactly as daemon/words/words.c does; tests/words compares the two.

/** @typedef {{code: string, args?: Arguments}} Sentence */
/** @typedef {{[name: string]: string | number | Sentence | undefined}} Arguments */
/** @typedef {string | {one?: string, other: string}} Text The form depends on `count`. */
/** @typedef {(code: string) => Text | undefined} Lookup */

/** As C's "%.15g", but a whole number has all its digits. @param {number} number */
function numberText(number) {
    if (Number.isInteger(number) && Math.abs(number) < 2 ** 63) return String(BigInt(number));
    const [digits, power] = number.toExponential(14).split("e");
    if (Number(power) >= -4 && Number(power) < 15) return String(Number(number.toPrecision(15)));
    return `${Number(digits)}e${power[0]}${power.slice(1).padStart(2, "0")}`;
}

/** A code without a text stands for itself. @param {Sentence} sentence @param {Lookup} lookup
 * @returns {string} */
export function render({ code, args = {} }, lookup) {
    const text = lookup(code) ?? code;
    const form = typeof text === "string" ? text : (args.count === 1 && text.one) || text.other;
    return form.replace(/\{([a-z0-9_]+)\}/g, (_, name) => {
        const value = args[name] ?? "";
        if (typeof value === "object") return render(value, lookup);
        return typeof value === "number" ? numberText(value) : String(value);
    });
}

/** The code of each sentence in a JSON value. @param {any} value @param {Set<string>} codes */
export function codesIn(value, codes = new Set()) {
    if (!value || typeof value !== "object") return codes;
    if (value.code && value.args) codes.add(value.code); // an empty one, "", needs no text
    for (const inner of Object.values(value)) codesIn(inner, codes);
    return codes;
}
