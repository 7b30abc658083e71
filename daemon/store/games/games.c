#include "store/games/games.h"

#include <stdlib.h>

#include "arbiter/notation/actions.h"
#include "arbiter/support/memory.h"
#include "store/sql.h"

void game_record_free(GameRecord *record) {
    free(record->actions);
    for (int seat = 0; seat < SEATS; seat++)
        evidence_free(&record->evidence[seat]);
    *record = (GameRecord){0};
}

bool game_record_replay(const GameRecord *record, Game *game, Error *error) {
    game_init(game, &record->rules);
    return !record->actions || actions_replay(game, record->actions, error) ||
           error_wrap(error, "in-game", ARG_NUMBER("game", record->game),
                      ARG_NUMBER("match", record->match));
}

void game_record_fill(GameRecord *record, const Game *game) {
    Buffer actions = {0};
    actions_pack(game, &actions);
    free(record->actions);
    record->actions = buffer_take(&actions);
    record->black = game->black;
    record->result = game->result;
    record->reason = game->reason;
}

static bool add_forfeit(Store *store, int64_t game, Seat seat, const Evidence *evidence,
                        Error *error) {
    if (!evidence->summary && !evidence->dialogue && !evidence->error_tail && !evidence->ending)
        return true;
    return sql_run(store,
                   "INSERT INTO evidence (game_id, seat, summary, dialogue, error_tail, ending)"
                   " VALUES (?, ?, ?, ?, ?, ?)",
                   VALUES(sql_number(game), sql_number(seat), sql_text(evidence->summary),
                          sql_text(evidence->dialogue), sql_text(evidence->error_tail),
                          sql_text(evidence->ending)),
                   error);
}

static bool add_log(Store *store, int64_t game, Seat seat, const Evidence *evidence, Error *error) {
    return !evidence->log ||
           sql_run(store,
                   "INSERT INTO protocol_log (game_id, seat, text, errors) VALUES (?, ?, ?, ?)",
                   VALUES(sql_number(game), sql_number(seat), sql_text(evidence->log),
                          sql_text(evidence->log_errors)),
                   error);
}

static bool add_remarks(Store *store, int64_t game, Seat seat, const Evidence *evidence,
                        Error *error) {
    for (int i = 0; i < evidence->remark_count; i++)
        if (!sql_run(store, "INSERT INTO remark (game_id, ply, seat, text) VALUES (?, ?, ?, ?)",
                     VALUES(sql_number(game), sql_number(evidence->remarks[i].ply),
                            sql_number(seat), sql_text(evidence->remarks[i].text)),
                     error))
            return false;
    return true;
}

static bool add_evidence(Store *store, const GameRecord *record, Error *error) {
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++) {
        const Evidence *evidence = &record->evidence[seat];
        if (!add_forfeit(store, record->id, seat, evidence, error) ||
            !add_log(store, record->id, seat, evidence, error) ||
            !add_remarks(store, record->id, seat, evidence, error))
            return false;
    }
    return true;
}

/* Also makes sure that the game's players are those of its match. */
static bool find_opener_side(Store *store, const GameRecord *record, int *side, Error *error) {
    Query query =
        sql_query(store,
                  "SELECT second = ?3 FROM pairing WHERE tournament_id = ?1 AND match = ?2"
                  " AND (first = ?3 AND second = ?4 OR first = ?4 AND second = ?3)",
                  VALUES(sql_number(record->tournament), sql_number(record->match),
                         sql_number(record->entries[SEAT_OPENER] + 1),
                         sql_number(record->entries[SEAT_SECOND] + 1)),
                  error);
    bool found = query_next(&query);
    *side = found ? query_int(&query) : NO_SIDE;
    return query_end(&query) && (found || error_set(error, ERROR_INPUT, "players-not-paired",
                                                    ARG_TEXT("path", store->path)));
}

static bool insert_game(Store *store, const GameRecord *record, int opener_side, Error *error) {
    const GameRules *rules = &record->rules;
    const TimeControl *time = rules->time;
    const Usage *usage = record->usage;
    int black_side = record->black == SEAT_OPENER ? opener_side : 1 - opener_side;
    return sql_run(
        store,
        "INSERT INTO game (tournament_id, match, number, opener_side, black_side, result, reason,"
        " rule, size, opening, move_limit,"
        " opener_move_time_ms, opener_game_time_ms, opener_increment_ms,"
        " second_move_time_ms, second_game_time_ms, second_increment_ms, started_at, finished_at,"
        " opener_peak_memory, opener_cpu_ms, second_peak_memory, second_cpu_ms, actions,"
        " moves_hash, fingerprint, id)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        VALUES(sql_number(record->tournament), sql_number(record->match), sql_number(record->game),
               sql_number(opener_side), sql_number(black_side),
               sql_text(result_names[record->result]), sql_text(reason_names[record->reason]),
               sql_text(rule_names[rules->rule]), sql_number(rules->size),
               sql_text(opening_names[rules->opening]), sql_number(rules->move_limit),
               sql_number(time[0].move_time), sql_number(time[0].game_time),
               sql_number(time[0].increment), sql_number(time[1].move_time),
               sql_number(time[1].game_time), sql_number(time[1].increment),
               sql_number_if(record->started_at, record->started_at),
               sql_number_if(record->finished_at, record->finished_at),
               sql_number_if(usage[0].measured, usage[0].peak_memory),
               sql_number_if(usage[0].measured, usage[0].cpu_ms),
               sql_number_if(usage[1].measured, usage[1].peak_memory),
               sql_number_if(usage[1].measured, usage[1].cpu_ms), sql_text(record->actions),
               sql_moves_hash(record->actions), sql_text(record->fingerprint),
               sql_number_if(record->id, record->id)),
        error);
}

bool store_add_game(Store *store, GameRecord *record, Error *error) {
    int opener_side = NO_SIDE;
    if (!find_opener_side(store, record, &opener_side, error) ||
        (record->id && !sql_run(store, "DELETE FROM game WHERE id = ? AND result = '*'",
                                VALUES(sql_number(record->id)), error)) ||
        !insert_game(store, record, opener_side, error))
        return error_wrap(error, "cannot-store-game", ARG_NUMBER("game", record->game),
                          ARG_NUMBER("match", record->match));
    record->id = sqlite3_last_insert_rowid(store->db);
    return add_evidence(store, record, error);
}

static void hash_moves(sqlite3_context *call, int count, sqlite3_value **arguments) {
    (void)count;
    const char *actions = (const char *)sqlite3_value_text(arguments[0]);
    sqlite3_result_int64(call, (int64_t)actions_hash_moves(actions));
}

bool store_hash_all_games(Store *store, Error *error) {
    return (sqlite3_create_function(store->db, "hash_moves", 1, SQLITE_UTF8, NULL, hash_moves, NULL,
                                    NULL) == SQLITE_OK ||
            sql_failure(store, error)) &&
           sql_script(store,
                      "UPDATE game SET moves_hash = nullif(hash_moves(actions), 0)"
                      " WHERE actions IS NOT NULL",
                      error);
}

static void read_usage(Query *query, Usage *usage) {
    usage->measured = !query_is_null(query);
    usage->peak_memory = query_number(query);
    usage->cpu_ms = query_number(query);
}

#define RULED_FORFEIT "iif(" IS_RULED_FORFEIT("") ", 1, 0)"
#define SELECT_GAMES                                                                   \
    "SELECT tournament_id, id, round, match, number, iif(opener_side, second, first)," \
    " iif(opener_side, first, second), black_side = opener_side, result, reason,"      \
    " rule, size, opening, move_limit, opener_move_time_ms, opener_game_time_ms,"      \
    " opener_increment_ms, opener_peak_memory, opener_cpu_ms, second_move_time_ms,"    \
    " second_game_time_ms, second_increment_ms, second_peak_memory, second_cpu_ms,"    \
    " started_at, finished_at, turn_spent_ms, actions, " RULED_FORFEIT                 \
    " FROM game CROSS JOIN pairing USING (tournament_id, match)"

/* Reads a row of SELECT_GAMES. The record borrows its actions from the row. */
static void read_game(Query *query, GameRecord *record) {
    record->tournament = query_number(query);
    record->id = query_number(query);
    record->round = query_int(query);
    record->match = query_int(query);
    record->game = query_int(query);
    for (int seat = 0; seat < SEATS; seat++)
        record->entries[seat] = query_int(query) - 1;
    record->black = query_int(query) ? SEAT_OPENER : SEAT_SECOND;
    record->result = (Result)query_word(query, result_names);
    record->reason = (Reason)query_word(query, reason_names);
    query_game_rules(query, &record->rules);
    for (int seat = 0; seat < SEATS; seat++) {
        query_time_control(query, &record->rules.time[seat]);
        read_usage(query, &record->usage[seat]);
    }
    record->started_at = query_number(query);
    record->finished_at = query_number(query);
    record->turn_spent = query_number(query);
    record->actions = (char *)query_text(query);
    record->is_ruled_forfeit = query_int(query);
}

static bool visit_games(Query query, GameVisitor *visit, void *context) {
    while (query_next(&query)) {
        GameRecord record = {0};
        read_game(&query, &record);
        query.failed = query.failed || !visit(context, &record, query.error);
    }
    return query_end(&query);
}

bool store_each_game(Store *store, TournamentId id, GameVisitor *visit, void *context,
                     Error *error) {
    return visit_games(
        sql_query(store,
                  SELECT_GAMES
                  " WHERE tournament_id = ? AND NOT void AND result <> '*' ORDER BY match, number",
                  VALUES(sql_number(id)), error),
        visit, context);
}

bool store_each_game_in(Store *store, TournamentId id, GameRange range, GameVisitor *visit,
                        void *context, Error *error) {
    return visit_games(sql_query(store,
                                 SELECT_GAMES
                                 " WHERE tournament_id = ? AND match = ? AND number >= ?"
                                 " AND NOT void AND result <> '*' ORDER BY number LIMIT ?",
                                 VALUES(sql_number(id), sql_number(range.match),
                                        sql_number(range.first_game), sql_number(range.most)),
                                 error),
                       visit, context);
}

bool store_each_forfeit(Store *store, TournamentId id, GameVisitor *visit, void *context,
                        Error *error) {
    return visit_games(sql_query(store,
                                 SELECT_GAMES
                                 " WHERE id IN (SELECT game_id FROM evidence)"
                                 " AND +tournament_id = ? AND NOT void ORDER BY match, number",
                                 VALUES(sql_number(id)), error),
                       visit, context);
}

bool store_list_open_games(Store *store, TournamentId id, Numbers *ids, Error *error) {
    return sql_list(store,
                    "SELECT id FROM game INDEXED BY game_result"
                    " WHERE tournament_id = ? AND NOT void AND result = '*'",
                    VALUES(sql_number(id)), ids, error);
}

bool store_each_unfinished_game(Store *store, TournamentId id, GameVisitor *visit, void *context,
                                Error *error) {
    return visit_games(sql_query(store,
                                 SELECT_GAMES
                                 " WHERE id IN (SELECT id FROM game INDEXED BY game_result"
                                 "  WHERE tournament_id = ? AND NOT void AND result = '*')"
                                 " AND started_at IS NOT NULL ORDER BY match, number",
                                 VALUES(sql_number(id)), error),
                       visit, context);
}

static bool copy_game(void *context, const GameRecord *record, Error *error) {
    (void)error;
    GameRecord *copy = context;
    *copy = *record;
    copy->actions = mem_text(record->actions);
    return true;
}

bool store_load_game(Store *store, int64_t id, GameRecord *record, Error *error) {
    *record = (GameRecord){0};
    return visit_games(
               sql_query(store, SELECT_GAMES " WHERE id = ?", VALUES(sql_number(id)), error),
               copy_game, record) &&
           (record->id ||
            error_set(error, ERROR_NOT_FOUND, "no-game-with-id", ARG_NUMBER("id", id)));
}

static bool load_texts(Store *store, int64_t game, Seat seat, Evidence *evidence, Error *error) {
    Query query = sql_query(store,
                            "SELECT summary, dialogue, error_tail, ending, text, errors"
                            " FROM (SELECT ? AS game_id, ? AS seat)"
                            " LEFT JOIN evidence USING (game_id, seat)"
                            " LEFT JOIN protocol_log USING (game_id, seat)",
                            VALUES(sql_number(game), sql_number(seat)), error);
    if (query_next(&query)) {
        evidence->summary = mem_text(query_text(&query));
        evidence->dialogue = mem_text(query_text(&query));
        evidence->error_tail = mem_text(query_text(&query));
        evidence->ending = mem_text(query_text(&query));
        evidence->log = mem_text(query_text(&query));
        evidence->log_errors = mem_text(query_text(&query));
    }
    return query_end(&query);
}

static bool load_remarks(Store *store, int64_t game, Seat seat, Evidence *evidence, Error *error) {
    Query query =
        sql_query(store, "SELECT ply, text FROM remark WHERE game_id = ? AND seat = ? ORDER BY ply",
                  VALUES(sql_number(game), sql_number(seat)), error);
    while (query_next(&query)) {
        int ply = query_int(&query);
        evidence_add_remark(evidence, ply, mem_text(query_text(&query)));
    }
    return query_end(&query);
}

bool store_load_evidence(Store *store, int64_t game, Seat seat, Evidence *evidence, Error *error) {
    return load_texts(store, game, seat, evidence, error) &&
           load_remarks(store, game, seat, evidence, error);
}

bool store_check_not_void(Store *store, int64_t id, Error *error) {
    bool is_void = false;
    return sql_get_bool(store, "SELECT void FROM game WHERE id = ?", VALUES(sql_number(id)),
                        &is_void, error) &&
           (!is_void ||
            error_set(error, ERROR_NOT_FOUND, "game-with-id-is-void", ARG_NUMBER("id", id)));
}

bool store_each_result(Store *store, TournamentId id, int match, ResultVisitor *visit,
                       void *context, Error *error) {
    Query query = sql_query(store,
                            "SELECT number, result, black_side FROM game INDEXED BY game_result"
                            " WHERE tournament_id = ? AND match = ? AND NOT void AND result <> '*'"
                            " ORDER BY number",
                            VALUES(sql_number(id), sql_number(match)), error);
    while (query_next(&query)) {
        int game = query_int(&query);
        Result result = (Result)query_word(&query, result_names);
        visit(context, game, result, query_int(&query));
    }
    return query_end(&query);
}

static bool replays(const GameRecord *record, Error *error) {
    Game *game = mem_new(1, sizeof *game);
    bool replayed = game_record_replay(record, game, error);
    free(game);
    return replayed;
}

bool store_open_game(Store *store, GameRecord *record, Error *error) {
    int64_t id;
    if (!sql_get(store,
                 "SELECT id FROM game WHERE tournament_id = ? AND match = ? AND number = ?"
                 " AND NOT void AND result = '*'",
                 VALUES(sql_number(record->tournament), sql_number(record->match),
                        sql_number(record->game)),
                 &id, error))
        return false;
    if (!id)
        return store_add_game(store, record, error);
    game_record_free(record);
    return store_load_game(store, id, record, error) && replays(record, error);
}

bool store_save_actions(Store *store, int64_t id, const char *actions, Seat black, Error *error) {
    return sql_run(store,
                   "UPDATE game SET actions = ?, black_side = iif(?, 1 - opener_side, opener_side),"
                   " turn_spent_ms = iif(actions IS ?1, turn_spent_ms, 0),"
                   " started_at = coalesce(started_at, strftime('%s', 'now') * 1000)"
                   " WHERE id = ? AND NOT void AND result = '*'",
                   VALUES(sql_text(actions), sql_number(black), sql_number(id)), error);
}

bool store_save_turn_spent(Store *store, int64_t id, Millis spent, Error *error) {
    return sql_run(store,
                   "UPDATE game SET turn_spent_ms = ? WHERE id = ? AND NOT void AND result = '*'",
                   VALUES(sql_number(spent), sql_number(id)), error);
}

static void add_number(void *played, int game, Result result, int black_side) {
    (void)result, (void)black_side;
    numbers_add(played, game);
}

bool store_list_played(Store *store, TournamentId id, const Match *match, Numbers *played,
                       Error *error) {
    return match_is_over(match) || !score_games(&match->score) ||
           store_each_result(store, id, match->number, add_number, played, error);
}

bool store_load_match_end(Store *store, TournamentId id, int match, int64_t *moment, Error *error) {
    return sql_get(store,
                   "SELECT finished_at FROM game WHERE tournament_id = ? AND match <= ?"
                   " AND NOT void AND finished_at ORDER BY match DESC, number DESC LIMIT 1",
                   VALUES(sql_number(id), sql_number(match)), moment, error);
}
