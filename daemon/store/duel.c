#include "store/duel.h"

#include <string.h>

#include "store/field.h"
#include "store/games.h"
#include "store/sql.h"

typedef struct {
    Series *series;
    Score score;
} Reading;

static void add_game(void *context, int game, Result result, int black_side) {
    Reading *reading = context;
    series_add(reading->series, game, result, black_side);
    score_add(&reading->score, result, black_side);
}

bool store_load_series(Store *store, TournamentId id, int match, Series *series, Error *error) {
    return store_each_result(store, id, match, add_game, &(Reading){.series = series}, error);
}

bool store_load_duel(Store *store, TournamentId id, const Tournament *facts, Duel *duel,
                     Error *error) {
    Series series = {.rules = facts->rules.sprt};
    Reading reading = {.series = &series};
    bool loaded = store_each_result(store, id, 1, add_game, &reading, error);
    Score score = facts->match_count ? facts->matches[0].score : reading.score;
    /* A score that the organiser entered stands in place of the games, and has no pairs. */
    if (memcmp(&score, &reading.score, sizeof score) != 0)
        series_free(&series);
    *duel = duel_of(&score, series.pairs, &facts->rules.sprt);
    series_free(&series);
    return loaded;
}

bool store_close_match(Store *store, TournamentId id, const Match *match, int last_game,
                       Error *error) {
    return store_save_match(store, id, match, error) &&
           sql_run(store,
                   "UPDATE game SET void = 1"
                   " WHERE tournament_id = ? AND match = ? AND number > ? AND NOT void",
                   VALUES(sql_number(id), sql_number(match->number), sql_number(last_game)), error);
}
