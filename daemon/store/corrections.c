#include "store/corrections.h"

#include "base/now.h"
#include "store/sql.h"

bool store_add_correction(Store *store, TournamentId id, const Correction *correction,
                          Error *error) {
    return sql_run(store,
                   "INSERT INTO correction (tournament_id, match, game, entry, field, old_value,"
                   " new_value, reason, made_at, reason_code, black_side)"
                   " VALUES (?1, nullif(?2, 0), nullif(?3, 0),"
                   " (SELECT position FROM entry WHERE tournament_id = ?1 AND name = ?4),"
                   " ?5, ?6, ?7, ?8, ?9, ?10, iif(?3, ?11, NULL))",
                   VALUES(sql_number(id), sql_number(correction->match),
                          sql_number(correction->game), sql_text(correction->player),
                          sql_text(correction->field), sql_text(correction->old_value),
                          sql_text(correction->new_value), sql_text(correction->reason),
                          sql_number(now_date()), sql_text(correction->reason_code),
                          sql_number(correction->black_side)),
                   error);
}

static Correction read_correction(Query *query) {
    Correction correction;
    correction.match = query_int(query);
    correction.game = query_int(query);
    correction.player = query_text(query);
    correction.field = query_text(query);
    correction.old_value = query_text(query);
    correction.new_value = query_text(query);
    correction.reason = query_text(query);
    correction.reason_code = query_text(query);
    correction.made_at = query_number(query);
    correction.black_side = query_int(query);
    for (int side = 0; side < SIDES; side++)
        correction.sides[side] = query_text(query);
    return correction;
}

bool store_each_correction(Store *store, TournamentId id, int most, CorrectionVisitor *visit,
                           void *context, Error *error) {
    Query query = sql_query(
        store,
        "SELECT c.match, game, e.name, field, old_value, new_value, reason, reason_code, made_at,"
        " coalesce(black_side, ?3), a.name, b.name"
        " FROM (SELECT * FROM correction WHERE tournament_id = ?1 ORDER BY id DESC LIMIT ?2) c"
        " LEFT JOIN entry e ON e.tournament_id = ?1 AND e.position = c.entry"
        " LEFT JOIN pairing p ON p.tournament_id = ?1 AND p.match = c.match"
        " LEFT JOIN entry a ON a.tournament_id = ?1 AND a.position = p.first"
        " LEFT JOIN entry b ON b.tournament_id = ?1 AND b.position = p.second ORDER BY c.id",
        VALUES(sql_number(id), sql_number(most), sql_number(NO_SIDE)), error);
    while (query_next(&query)) {
        Correction correction = read_correction(&query);
        visit(context, &correction);
    }
    return query_end(&query);
}

bool store_set_result(Store *store, int64_t game, Result result, Reason reason, Error *error) {
    return sql_run(
        store, "UPDATE game SET result = ?, reason = ? WHERE id = ?",
        VALUES(sql_text(result_names[result]), sql_text(reason_names[reason]), sql_number(game)),
        error);
}

bool store_set_moves(Store *store, const GameRecord *record, int opener_side, Error *error) {
    return sql_run(store,
                   "UPDATE game SET actions = ?, opening = ?, opener_side = ?, reason = ?,"
                   " moves_hash = ?, black_side = ?, result = ? WHERE id = ?",
                   VALUES(sql_text(record->actions), sql_text(opening_names[record->rules.opening]),
                          sql_number(opener_side), sql_text(reason_names[record->reason]),
                          sql_moves_hash(record->actions),
                          sql_number(record->black == SEAT_OPENER ? opener_side : 1 - opener_side),
                          sql_text(result_names[record->result]), sql_number(record->id)),
                   error);
}

bool store_set_standing(Store *store, int64_t game, GameStanding standing, Error *error) {
    return sql_run(store, "UPDATE game SET void = ?, surplus = ? WHERE id = ?",
                   VALUES(sql_number(standing != GAME_COUNTS),
                          sql_number(standing == GAME_IS_SURPLUS), sql_number(game)),
                   error);
}

bool store_void_entered_score(Store *store, TournamentId id, int match, Error *error) {
    const Value *which = VALUES(sql_number(id), sql_number(match));
    return sql_run(store,
                   "INSERT INTO void_score (tournament_id, match, first_wins, second_wins, draws,"
                   " double_forfeits, entered_at) SELECT ?1, ?2, first_wins, second_wins, draws,"
                   " double_forfeits, entered_at FROM entered_score" OF_MATCH,
                   which, error) &&
           sql_run(store, "DELETE FROM entered_score" OF_MATCH, which, error);
}

bool store_void_match(Store *store, TournamentId id, int match, int *games, Error *error) {
    const Value *which = VALUES(sql_number(id), sql_number(match));
    if (!store_void_entered_score(store, id, match, error) ||
        !sql_run(store, "UPDATE game SET surplus = 0" OF_MATCH " AND surplus", which, error) ||
        !sql_run(store, "UPDATE game SET void = 1" OF_MATCH " AND NOT void", which, error))
        return false;
    *games += sqlite3_changes(store->db);
    return true;
}

bool store_void_unstarted_games(Store *store, TournamentId id, Error *error) {
    return sql_run(store,
                   "UPDATE game SET void = 1 WHERE tournament_id = ? AND NOT void AND result = '*'"
                   " AND started_at IS NULL",
                   VALUES(sql_number(id)), error);
}

bool store_enter_score(Store *store, TournamentId id, int match, const Score *score, Error *error) {
    return store_void_entered_score(store, id, match, error) &&
           sql_run(store,
                   "INSERT INTO entered_score (tournament_id, match, first_wins, second_wins,"
                   " draws, double_forfeits) VALUES (?, ?, ?, ?, ?, ?)",
                   VALUES(sql_number(id), sql_number(match), sql_number(score->wins[0]),
                          sql_number(score->wins[1]), sql_number(score->draws),
                          sql_number(score->double_forfeits)),
                   error);
}

bool store_has_entered_score(Store *store, TournamentId id, int match, bool *has, Error *error) {
    return sql_get_bool(store, "SELECT 1 FROM entered_score WHERE tournament_id = ? AND match = ?",
                        VALUES(sql_number(id), sql_number(match)), has, error);
}
