// The shapes of the daemon's answers, as docs/commands.md and docs/reports.md give them.

/**
 * @typedef {import("../common/sentence.js").Sentence} Sentence
 * @typedef {{error?: string, message?: string, message_sentences?: Sentence[], notes?: string[],
 *     note_sentences?: Sentence[]}} Said
 * @typedef {Said & {does_more?: boolean, pairs_again?: number, entries?: Entry[]}} Preview
 * @typedef {{trouble?: string | null, trouble_sentence?: Sentence | null}} Trouble
 * @typedef {Trouble & {tournament: string, state: string, format: string, players: number,
 *     round: number, round_waits: boolean, under_way: number}} Summary
 * @typedef {{base_url: string, warning: string | null, warning_sentence?: Sentence | null}}
 *     Address
 * @typedef {Address & {alerts?: Sentence[], tournaments: Summary[],
 *     seasons?: string[], challenges?: Summary[]}} Overview
 * @typedef {Trouble & {name: string, engine: boolean, status: string, checked_in: boolean,
 *     rating: number | null, club: string | null, id?: string, country?: string, sex?: string,
 *     born?: string, category?: string, group?: string | null, byes: number[],
 *     seed?: number | null, from_group?: string | null, returning?: boolean, author?: boolean,
 *     active_version?: number | null,
 *     latest_version?: import("../common/versions.js").Version | null}} Entry
 * @typedef {{id: number, game: number, black: string, result: string, winner: string | null,
 *     reason: string}} Game
 * @typedef {{match: number, board: number | null, players: string[], bye: string | null,
 *     best_of: number, group?: string,
 *     fixed_games: number, score: number[], wins: number[], draws: number, over: boolean,
 *     winner: string | null, ending: string, on_paper: boolean, started: boolean, games: Game[],
 *     live: {game: number, started: boolean, ready: boolean[], ready_ms: number | null} | null
 * }} Match
 * @typedef {{round: number, started: boolean, over: boolean, matches: Match[],
 *     ties?: import("../common/teams.js").Tie[]}} Round
 * @typedef {{at: number, match: number | null, game: number | null, player: string | null,
 *     field: string, old: string | null, new: string | null, reason: string,
 *     reason_sentence?: Sentence | null, players: string[] | null,
 *     black: string | null}} Correction
 * @typedef {Summary & Address & {rule: string, size: number, opening: string, check_in: boolean,
 *     rounds_by_hand: boolean, on_paper: boolean, takes_entries: boolean, entries: Entry[],
 *     qualifier: string | null, finals: string | null, sign_up: boolean,
 *     submissions?: import("../common/versions.js").Submissions,
 *     rounds: Round[], last_round: number, corrections: Correction[],
 *     bracket?: import("../common/bracket.js").Place[], settings: Record<string, string>,
 *     boards?: number, teams?: {name: string, lineups: Record<string, (string | null)[]>}[],
 *     setting_changes: Record<string, string>, has_results: boolean, undo: Said | null}} Tournament
 * @typedef {{url: string, qr: string[]}} Link
 * @typedef {Link & {name: string, member_url: string | null, member_qr: string[] | null,
 *     new: boolean}} PlayerLink
 * @typedef {{links: PlayerLink[], spectators: Link, sign_up?: Link, warning: string | null}} Links
 * @typedef {{name: string, id: string | null, club: string | null, engine: boolean,
 *     tournaments: string[]}} Member
 * @typedef {{rank: number, name: string, status: string, club: string | null, points: number,
 *     wins: number, draws: number, losses: number, stake: number, finals?: string | null,
 *     rating_before?: number | null, rating_after?: number | null, version?: number | null,
 *     tiebreaks: Record<string, number>}} Standing
 * @typedef {import("../common/bracket.js").Report & import("../common/teams.js").TeamReport
 *     & import("../common/standings.js").EventDetails
 *     & import("../common/standings.js").Stages
 *     & {ladder?: import("../watch/ladder.js").Ladder}
 *     & {state: string, rank_by: string[], standings: Standing[]}} Report
 * @typedef {{tournament: string, match: number, game: number, started: boolean,
 *     turn: string | null, moves: string[], players: {name: string, ready: boolean}[]}} LiveGame
 * @typedef {{tournament: Tournament, report: Report | null, links?: Links}} Event As much of one
 *     tournament as its screen needs.
 */

export {};
