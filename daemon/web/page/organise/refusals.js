// Says the daemon's common refusals in the reader's language, and in the page's terms where they
// name a command. The daemon answers in English sentences, so each is known by its wording; a test
// draws every one of them from a real daemon.
import { t } from "../common/i18n.js";
import { known } from "./text.js";

/** The groups of a pattern fill in the words `refusal.KEY`. @type {Record<string, RegExp>} */
export const REFUSALS = {
    "name-used": /^there is already a tournament called "(?<name>.+)"$/,
    "too-few": /^a tournament needs at least two players/,
    "match-of-two": /^a match (is between|has room for only) two players/,
    "name-twice": /^people:(?<line>\d+): the name "(?<name>.+)" is already used/,
    "rating": /^people:(?<line>\d+): "(?<text>.+)" is no rating/,
    "no-name": /^people:(?<line>\d+): this row has no name/,
    "small-board": /^settings: size \d+ is too small .* at least (?<size>\d+)/,
    "time": /^settings: .*"(?<text>.+)".*; write it like 500ms/,
    "increment": /^settings: increment needs a game_time/,
    "qualifiers": /qualifiers = \d+, but "(?<name>.+)" has only (?<count>\d+) players left$/,
    "few-present": /^it needs two players, and \d+ would be left after check-in$/,
    "entered": /^(?<name>.+) is entered already$/,
    "out": /^(?<name>.+) is (?<status>withdrawn|disqualified), and cannot come back$/,
    "no-round-left": /^no round is left to be paired/,
    "bracket-drawn": /^the bracket is drawn/,
    "no-such-round": /^there will be no round (?<round>\d+)$/,
    "sits-out": /^(?<name>.+) has (already )?asked to sit out round (?<round>\d+)$/,
    "round-started": /^round (?<round>\d+) has started already$/,
    "round-begun": /^round (?<round>\d+) has begun: match (?<match>\d+) /,
    "same-player": /^it takes two different players$/,
    "met": /^(?<name>.+) met (?<other>.+) in round (?<round>\d+); `force`/,
    "had-bye": /^(?<name>.+) had the bye in round (?<round>\d+); `force`/,
    "seed": /^(?<name>.+) is first as the higher seed/,
    "only-sides": /only the sides of a match can be exchanged$/,
    "bracket": /^after round 1 the bracket decides/,
    "later-round": /^that would .* but round (?<round>\d+) has begun: match (?<match>\d+) /,
    "match-over": /^match (?<match>\d+) is over/,
    "game-entered": /^the next game of match \d+ is game \d+, not game (?<game>\d+)$/,
    "same-result": /^game (?<game>\d+) has that result already$/,
    "score": /^a match .* cannot end with (?<first>\d+) wins to (?<second>\d+) and (?<draws>\d+) /,
    "has-score": /^match \d+ has an entered score/,
    "forfeited": /^match \d+ is forfeited; `reopen`/,
    "still-out": /^(?<name>.+) is (?<status>\w+), and would forfeit it again$/,
    "move-taken": /^moves: move (?<move>\d+), (?<point>\w+), is refused: that point is taken$/,
    "move-late": /^moves: move (?<move>\d+), (?<point>\w+), is refused: the game is over$/,
    "move": /^moves: move (?<move>\d+)\b/,
    "moves-open": /^the moves do not end the game/,
    "moves-differ": /^the moves contradict that result/,
    "no-clock": /^time can be added only for a person whose game has begun$/,
};

/** Null for a refusal that has no words here. @param {string} sentence The daemon's. */
export function explainRefusal(sentence) {
    for (const [key, pattern] of Object.entries(REFUSALS)) {
        const found = pattern.exec(sentence);
        if (!found) continue;
        const values = { ...found.groups };
        if (values.status) values.status = known("value", values.status);
        return t(`refusal.${key}`, values);
    }
    return null;
}
