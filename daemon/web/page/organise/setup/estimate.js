// What a new tournament would come to: its players, a format that suits them, and its length.

export const FORMATS = ["swiss", "round-robin", "knockout", "match", "gauntlet"];

const LARGEST_ROUND_ROBIN = 6;
const NAME_HEADING = /^(name|full name|first name|player|participant|ho ten|ho va ten|ten|ky thu)$/;

/** @param {string} line */
const cellsOf = (line) => line.normalize("NFD").replace(/\p{M}|"/gu, "").toLowerCase()
    .split(/[\t,;]/).map((cell) => cell.trim());

/** A guess, for the estimate only: the daemon reads the list itself. @param {string} text */
export function countPeople(text) {
    const rows = text.split(/\r\n?|\n/).map(cellsOf);
    const heading = rows.findIndex((row) => row.some((cell) => NAME_HEADING.test(cell)));
    return rows.slice(heading + 1).filter((row) => row.some((cell) => /\D/.test(cell))).length;
}

/** @param {number} players @param {boolean} areQualified */
export function suggestFormat(players, areQualified) {
    if (players === 2) return "match";
    if (areQualified) return "knockout";
    return players > 2 && players <= LARGEST_ROUND_ROBIN ? "round-robin" : "swiss";
}

/**
 * The rounds and matches of a format, or null if it cannot take so many players.
 * @param {string} format
 * @param {number} players
 * @param {import("../forms.js").Values} values The form's.
 */
export function lengthOf(format, players, values) {
    if (players < 2 || (format === "match" && players > 2)) return null;
    const groups = ["swiss", "round-robin"].includes(format) ? Number(values.groups) : 0;
    if (groups > 1) return lengthInGroups(format, players, groups, { ...values, groups: "" });
    const halvings = Math.ceil(Math.log2(players));
    const cycles = Number(values.cycles) || 1;
    const hasThirdPlace = values.third_place === "yes" && players > 3;
    switch (format) {
    case "swiss": {
        const rounds = Number(values.rounds) || halvings;
        return { rounds, matches: rounds * Math.floor(players / 2) };
    }
    case "round-robin":
        return { rounds: cycles * (players - 1 + players % 2),
            matches: cycles * players * (players - 1) / 2 };
    case "knockout":
        return { rounds: halvings, matches: players - (hasThirdPlace ? 0 : 1) };
    case "gauntlet":
        return { rounds: cycles * (players - 1), matches: cycles * (players - 1) };
    default:
        return { rounds: 1, matches: 1 };
    }
}

/** @param {string} format @param {number} players @param {number} groups
 * @param {import("../forms.js").Values} values
 * @returns {{rounds: number, matches: number} | null} */
function lengthInGroups(format, players, groups, values) {
    const size = Math.floor(players / groups), larger = players % groups;
    const large = lengthOf(format, larger ? size + 1 : size, values);
    const small = large && lengthOf(format, size, { ...values, rounds: String(large.rounds) });
    return large && small && { rounds: large.rounds,
        matches: larger * large.matches + (groups - larger) * small.matches };
}

/** The fewest and the most games of those matches. @param {number} matches
 * @param {import("../forms.js").Values} keys */
export function gamesOf(matches, { games, best_of }) {
    const most = Number(games ?? best_of) || 1, fewest = games ? most : Math.floor(most / 2) + 1;
    return [matches * fewest, matches * most];
}

/** The board that a rule is played on in competition. @param {string} rule */
export const usualSize = (rule) => rule === "renju" || rule === "standard" ? "15" : "19";
