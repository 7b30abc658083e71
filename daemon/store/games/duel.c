#include "store/games/duel.h"

#include <string.h>

#include "store/field.h"
#include "store/games/games.h"
#include "store/sql.h"
#include "store/tournaments.h"

/* The index holds all that is read, so no game's row is visited. */
static bool read_series(Store *store, TournamentId id, int match, Series *series, Score *score,
                        Error *error) {
    Query query = sql_query(store,
                            "SELECT number, result, black_side, moves_hash"
                            " FROM game INDEXED BY game_result"
                            " WHERE tournament_id = ? AND match = ? AND NOT void AND result <> '*'",
                            VALUES(sql_number(id), sql_number(match)), error);
    while (query_next(&query)) {
        int game = query_int(&query);
        Result result = (Result)query_word(&query, result_names);
        int black_side = query_int(&query);
        series_add(series, game, result, black_side, (uint64_t)query_number(&query));
        score_add(score, result, black_side);
    }
    return query_end(&query);
}

bool store_load_series(Store *store, TournamentId id, int match, Series *series, Error *error) {
    return read_series(store, id, match, series, &(Score){0}, error);
}

bool store_load_duel(Store *store, TournamentId id, const Tournament *facts, Duel *duel,
                     Error *error) {
    Shard shard;
    if (!store_load_shard(store, id, &shard, error))
        return false;
    Series series = {0};
    if (!shard.number)
        series.rules = facts->rules.sprt;
    Score played = {0};
    bool loaded = read_series(store, id, 1, &series, &played, error);
    Score score = facts->match_count ? facts->matches[0].score : played;
    /* A score that the organiser entered stands in place of the games, and has no pairs. */
    bool is_entered = memcmp(&score, &played, sizeof score) != 0;
    *duel = series_duel(is_entered ? &(Series){.rules = series.rules} : &series, &score);
    series_free(&series);
    return loaded;
}

bool store_each_duel_game(Store *store, TournamentId id, DuelGameVisitor *visit, void *context,
                          Error *error) {
    Query query = sql_query(store,
                            "SELECT result, black_side, actions FROM game"
                            " WHERE tournament_id = ? AND match = 1 AND NOT void AND result <> '*'"
                            " AND actions IS NOT NULL ORDER BY number",
                            VALUES(sql_number(id)), error);
    while (query_next(&query)) {
        Result result = (Result)query_word(&query, result_names);
        int black_side = query_int(&query);
        visit(context, result, black_side, query_text(&query));
    }
    return query_end(&query);
}

bool store_close_match(Store *store, TournamentId id, const Match *match, int last_game,
                       Error *error) {
    return store_save_match(store, id, match, error) &&
           sql_run(store,
                   "UPDATE game SET void = 1"
                   " WHERE tournament_id = ? AND match = ? AND number > ? AND NOT void",
                   VALUES(sql_number(id), sql_number(match->number), sql_number(last_game)), error);
}
