// What this device remembers. Where a browser refuses storage, a setting lasts as long as the page.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name */
export function recall(name) {
    try {
        return unsaved.get(name) ?? localStorage.getItem(`gomokud.${name}`);
    } catch {
        return null;
    }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
    try {
        localStorage.setItem(`gomokud.${name}`, value);
    } catch {
        unsaved.set(name, value);
    }
}
