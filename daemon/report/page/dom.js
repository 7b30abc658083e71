// Building elements. Text always goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
    const node = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children);
    return node;
}

/** @param {string} label @param {() => void} action @param {Node | string} face */
export function button(label, action, face = label) {
    const node = element("button", { type: "button", "aria-label": label, title: label }, face);
    node.addEventListener("click", action);
    return node;
}
