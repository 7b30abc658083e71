// The daemon's JSON, as docs/http.md and docs/reports.md describe it.

/** @typedef {"black" | "white"} Colour */
/** @typedef {{inside: number, outside: number}} Area */
/**
 * @typedef {object} GameRecord
 * @property {number} id
 * @property {string} tournament
 * @property {number} round
 * @property {number} match
 * @property {number} game
 * @property {string} rule
 * @property {number} size
 * @property {string} opening
 * @property {string} opener
 * @property {string} black
 * @property {string} white
 * @property {string[]} moves
 * @property {(number | null)[]} scores
 * @property {string} result
 * @property {string} reason
 * @property {{player: string, action: string, colour?: Colour, points?: string[]}[]} decisions
 */
/**
 * @typedef {object} Player
 * @property {string} name
 * @property {Colour} colour
 * @property {boolean} engine
 * @property {boolean} ready
 * @property {boolean} offers_draw
 * @property {number} draws_declined
 * @property {number | null} game_ms
 * @property {number | null} turn_ms
 * @property {boolean} running
 */
/**
 * @typedef {object} Step
 * @property {number} stones
 * @property {Area[]} areas
 * @property {boolean} may_choose
 * @property {number} name_up_to
 * @property {number} propose
 * @property {boolean} keep
 */
/**
 * @typedef {object} Standing
 * @property {string[]} players
 * @property {number[]} score
 * @property {number | null} best_of
 * @property {number} games
 * @property {number} stake
 * @property {number[]} gain
 */
/**
 * @typedef {object} LiveFields
 * @property {string | null} turn
 * @property {number} board
 * @property {boolean} started
 * @property {boolean} paused
 * @property {number | null} ready_ms
 * @property {boolean} colours_chosen
 * @property {Player[]} players
 * @property {Step | null} step
 * @property {number} named
 * @property {string[]} proposed
 * @property {string[]} fouls
 * @property {Standing} standing
 * @property {number} receivedAt By performance.now(); the page adds it, and counts clocks from it.
 */
/** @typedef {GameRecord & LiveFields} LiveGame */
/** @typedef {LiveGame & {actions: string[]}} OwnGame */
/**
 * @typedef {object} Me
 * @property {string} name
 * @property {OwnGame | null} game
 * @property {string} tournament
 * @property {string} state
 * @property {string} status
 * @property {number | null} previous
 * @property {{round: number, match: number, board: number, opponent: string} | null} paper
 * @property {{name: string, can_join: string[], challenges: Challenges | null}} [member] With a
 *     lasting link, for which the tournament, its state and his status may be null.
 */

/**
 * @typedef {{opponent: string, settings: Record<string, string>}} Challenge
 * @typedef {{sent: Challenge | null, received: Challenge[],
 *     last: (Challenge & {tournament: string, finished: boolean}) | null}} Challenges
 */
/**
 * @typedef {object} Match
 * @property {number} round
 * @property {number} match
 * @property {string[]} players
 * @property {number[]} score
 * @property {number} games
 * @property {number | null} board
 * @property {number | null} best_of
 * @property {string | null} winner
 * @property {boolean} finished
 * @property {string | null} ending
 * @property {string} [group]
 */
/** @typedef {Match & {points: number, outcome: string | null}} OwnMatch */
/**
 * @typedef {{rank: number, name: string, points: number, wins: number, draws: number,
 *     group?: string | null, group_rank?: number | null, finals?: string | null,
 *     losses: number, stake: number, elo: number | null, tiebreaks: Record<string, number>,
 *     status: string, version?: number | null, elo_margin: number | null,
 *     rating_before?: number | null, rating_after?: number | null}} Row
 */
/**
 * @typedef {object} Results
 * @property {number} players
 * @property {string[]} rank_by
 * @property {Row} standing
 * @property {OwnMatch[]} matches
 * @property {{teams: number, standing: import("../common/teams.js").Team,
 *     ties: import("../common/teams.js").Tie[]}} [team]
 * @property {{reason: string, match: number | null} | null} out
 */
/**
 * @typedef {object} Report
 * @property {string} tournament
 * @property {string} [season]
 * @property {string} state
 * @property {string} format
 * @property {string} rule
 * @property {number} size
 * @property {number} games
 * @property {string[]} rank_by
 * @property {boolean} [hides_elo]
 * @property {import("../watch/ladder.js").Ladder} [ladder]
 * @property {Row[]} standings
 * @property {number} [groups]
 * @property {string} [qualifier]
 * @property {import("../common/standings.js").Finals} [finals]
 * @property {Match[]} matches
 * @property {import("../common/teams.js").Team[]} [teams]
 * @property {import("../common/teams.js").Tie[]} [ties]
 */
/**
 * @typedef {{tournament: string, state: string, format: string, rule: string, size: number,
 *     players: number, games: number}} Listing
 */

export {};
