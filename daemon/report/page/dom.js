// Builds elements, for every page. Strings become text nodes, so a name is never read as markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/**
 * Attributes by name. A function listens to the event in its name (`onclick`), true sets a bare
 * attribute, and false, null and undefined set none.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>}
 *     Attributes
 */

/** @template T @param {T[]} list @returns {T | undefined} */
export const last = (list) => list[list.length - 1];

/** @param {Child[]} children */
const present = (children) => children
    .filter((child) => child !== null && child !== undefined && child !== false)
    .map((child) => child instanceof Node ? child : String(child));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
    const node = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") node.addEventListener(name.slice(2), value);
        else if (value === true) node.setAttribute(name, "");
        else if (value || value === 0 || value === "") node.setAttribute(name, String(value));
    }
    node.append(...present(children));
    return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
    node.append(...children);
    return node;
}

/** The element that has a `data-key`, which outlasts a redraw.
 * @param {string | null | undefined} key @param {ParentNode} scope */
export const byKey = (key, scope = document) => /** @type {HTMLElement | null} */ (
    key ? scope.querySelector(`[data-key="${CSS.escape(key)}"]`) : null);

/**
 * Replaces a node's children. If the focus was on one with a `data-key`, its successor gets it.
 * @param {Element} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
    const focused = node.contains(document.activeElement) ? document.activeElement : null;
    node.textContent = "";
    node.append(...present(children));
    byKey(focused?.getAttribute("data-key"), node)?.focus({ preventScroll: true });
}

/** Leaves the same text alone, so that it is not read out again. @param {Node} node
 * @param {string} text */
export function setText(node, text) {
    if (node.textContent !== text) node.textContent = text;
}

/** An element that the page's HTML is known to have. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Child} label @param {() => void} onclick @param {Attributes} attributes */
export const button = (label, onclick, attributes = {}) =>
    el("button", { type: "button", onclick, ...attributes }, label);

/** A button whose face is a sign. @param {Child} face @param {string} label
 * @param {() => void} onclick */
export const signButton = (face, label, onclick) =>
    button(face, onclick, { "aria-label": label, title: label });

/**
 * A table that scrolls sideways by itself where it is too wide.
 * @param {string} label
 * @param {{title: string, kind?: string}[]} columns `kind` is a class, such as "number".
 * @param {Child[][]} rows
 */
export function table(label, columns, rows) {
    const head = columns.map(({ title, kind }) => el("th", { scope: "col", class: kind }, title));
    const body = rows.map((row) =>
        el("tr", {}, ...row.map((cell, i) => el("td", { class: columns[i].kind }, cell))));
    return el("div", { class: "table-frame", role: "region", "aria-label": label, tabindex: 0 },
        el("table", {}, el("thead", {}, el("tr", {}, ...head)), el("tbody", {}, ...body)));
}

/**
 * As `fill`, but leaves the node alone if it would look the same, so that a redraw does not take a
 * button from under a finger. Old listeners may therefore stay: they must read the present state.
 * @param {Element} node
 * @param {Child[]} children New ones, which are nowhere in the page.
 */
export function update(node, ...children) {
    const wanted = /** @type {Element} */ (node.cloneNode());
    wanted.append(...present(children));
    if (!wanted.isEqualNode(node)) fill(node, ...wanted.childNodes);
}
