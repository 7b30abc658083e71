// Draws a knockout's bracket from its report, for the screen and for paper.
import { el } from "../../report/dom.js";
import { scoreText } from "./numbers.js";
import { t } from "./words.js";

/**
 * @typedef {{match: number | null, round: number, stage: string | null}} Place Without a match
 *     where nobody is left to play it.
 * @typedef {{round: number, match: number, board?: number | null, players: string[],
 *     score: number[], winner: string | null, finished: boolean, ending: string | null}} Match
 * @typedef {{bracket?: Place[], matches: Match[], ties?: import("./teams.js").Tie[]}} Report
 * @typedef {{matches: Map<number | null, Match>, linkOf?: (match: Match) => string,
 *     ofTeams: boolean}} Drawing
 * @typedef {Place & {sources: Place[]}} Fed With the upper and the lower place before it.
 */

/** So many rounds fit on a sheet. A larger bracket is drawn in parts, of fewer. */
const ROUNDS_IN_ONE = 5, ROUNDS_IN_A_PART = 4;
const STAGES = ["quarter-final", "semi-final", "final", "third-place"];

/** Such as "Final", or "". @param {Place | undefined} place */
export const stageName = (place) =>
    place?.stage && STAGES.includes(place.stage) ? t(`stage.${place.stage}`) : "";

/** @param {Place} place */
const isForThirdPlace = ({ stage }) => stage === "third-place";

/** @param {import("../../report/dom.js").Child} name @param {string} score @param {string} kind */
const line = (name, score, kind) => el("span", { class: `bracket-line ${kind}` },
    el("span", {}, name), el("span", { class: "number" }, score));

/** Who comes from an earlier match, by name once it is decided.
 * @param {Place} place @param {Place} source @param {Drawing} drawing */
function awaitedLine(place, source, { matches, ofTeams }) {
    const match = matches.get(source.match), takesLoser = isForThirdPlace(place);
    const winner = match?.players.length === 1 ? match.players[0] : match?.winner;
    const name = winner && match?.players.find((it) => (it === winner) !== takesLoser);
    if (name) return line(name, "", "");
    if (source.match === null || match?.finished) return line("–", "", "soft");
    if (ofTeams) return line("…", "", "soft");
    return line(t(takesLoser ? "bracket.loser" : "bracket.winner", { match: source.match }), "",
        "soft");
}

/** The player from the upper match stands above. @param {Fed} place @param {Match} match
 * @param {Drawing} drawing */
function pairedLines({ sources }, { players, score, winner, finished, ending }, { matches }) {
    if (players.length === 1)
        return [line(players[0], "", "won"), line(t("bracket.bye"), "", "soft")];
    const hasBegun = (finished && ending !== "cancelled") || score.some(Boolean);
    const forfeits = ["first-defaulted", "second-defaulted"]
        .map((own) => ending === own || ending === "both-defaulted");
    const lines = players.map((name, side) => line(name,
        forfeits[side] ? t("bracket.forfeit") : hasBegun ? scoreText(score[side]) : "",
        name === winner ? "won" : ""));
    return matches.get(sources[0]?.match)?.players.includes(players[1]) ? lines.reverse() : lines;
}

/** @param {Fed} place @param {Drawing} drawing */
function box(place, drawing) {
    const match = drawing.matches.get(place.match);
    const href = match && match.players.length > 1 && drawing.linkOf?.(match);
    const caption = [!drawing.ofTeams && place.match && t("match", { match: place.match }),
        match?.board && t("board", { board: match.board })];
    return el(href ? "a" : "div", { class: "bracket-match", href },
        el("span", { class: "bracket-caption" }, caption.filter(Boolean).join(" · ")),
        ...match ? pairedLines(place, match, drawing)
            : place.sources.map((source) => awaitedLine(place, source, drawing)));
}

/** @param {Fed[]} places Of one round. @param {Drawing} drawing */
const column = (places, drawing) => el("div", { class: "bracket-round" },
    el("h3", {}, stageName(places[0]) || t("round", { round: places[0].round })),
    el("div", { class: "bracket-places" }, ...places.map((place) =>
        el("div", { class: "bracket-place" }, box(place, drawing)))));

/** @param {Fed[][]} rounds @param {Drawing} drawing */
const tree = (rounds, drawing) =>
    el("div", { class: "bracket-tree" }, ...rounds.map((round) => column(round, drawing)));

/** The trees of some rounds in a row, one for each place of the last. @param {Fed[][]} rounds */
const partsOf = (rounds) => rounds[rounds.length - 1].map((_, i, ends) => rounds.map((round) => {
    const width = round.length / ends.length;
    return round.slice(i * width, (i + 1) * width);
}));

/** The places that lead to the final, by round. @param {Place[]} places */
function roundsOf(places) {
    /** @type {Fed[][]} */
    const rounds = [];
    for (const place of places.filter((it) => !isForThirdPlace(it))) {
        if (place.round > rounds.length) rounds.push([]);
        const own = rounds[place.round - 1], before = rounds[place.round - 2] ?? [];
        own.push({ ...place, sources: before.slice(2 * own.length, 2 * own.length + 2) });
    }
    return rounds;
}

/** A tie is drawn as a match, and leads to its first board. @param {import("./teams.js").Tie} tie
 * @returns {[number, Match]} */
const tiePlace = (tie) => [tie.tie, { ...tie, match: tie.matches[0], players: tie.teams }];

/** Null where there is none, or none yet. @param {Report} report
 * @param {(match: Match) => string} [linkOf] Where a match leads. */
export function bracket({ bracket: places = [], matches, ties }, linkOf) {
    if (places.length === 0) return null;
    const drawing = { linkOf, ofTeams: Boolean(ties),
        matches: new Map(ties?.map(tiePlace) ?? matches.map((match) => [match.match, match])) };
    const rounds = roundsOf(places), semiFinals = rounds[rounds.length - 2];
    const parts = [];
    while (rounds.length > ROUNDS_IN_ONE)
        parts.push(...partsOf(rounds.splice(0, ROUNDS_IN_A_PART)));
    parts.push(rounds, ...places.filter(isForThirdPlace)
        .map((place) => [[{ ...place, sources: semiFinals }]]));
    return el("div", { class: "bracket", role: "region", "aria-label": t("bracket"), tabindex: 0 },
        ...parts.map((part) => tree(part, drawing)));
}
