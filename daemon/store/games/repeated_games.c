/* A game repeats one of its own match, which `repeating_match` knows, or one of another match of
 * the same two players. The games of all other matches are not read. */
#include "store/games/repeated_games.h"

#include <stdlib.h>

#include "arbiter/rating/repeats.h"
#include "arbiter/support/memory.h"
#include "store/sql.h"

static uint64_t hash_players(const Match *match, int first_side) {
    return repeats_join((uint64_t)match->entries[first_side],
                        (uint64_t)match->entries[1 - first_side]);
}

static uint64_t hash_pair(const Match *match) {
    return hash_players(match, match->entries[0] > match->entries[1]);
}

static void mark_rematches(const Tournament *facts, bool *may_repeat) {
    Repeats earlier = {0}, later = {0};
    for (int i = 0; i < facts->match_count; i++)
        may_repeat[i] = repeats_add(&earlier, hash_pair(&facts->matches[i]));
    for (int i = earlier.count ? facts->match_count - 1 : -1; i >= 0; i--)
        may_repeat[i] |= repeats_add(&later, hash_pair(&facts->matches[i]));
    repeats_free(&earlier);
    repeats_free(&later);
}

static bool mark_repeating(Store *store, TournamentId id, int match_count, bool *may_repeat,
                           Error *error) {
    Query query = sql_query(
        store,
        "SELECT match FROM repeating_match WHERE tournament_id = ? AND match BETWEEN 1 AND ?",
        VALUES(sql_number(id), sql_number(match_count)), error);
    while (query_next(&query))
        may_repeat[query_int(&query) - 1] = true;
    return query_end(&query);
}

static bool add_games(Store *store, TournamentId id, const Match *match, Repeats *games,
                      Error *error) {
    Query query = sql_query(store,
                            "SELECT black_side, moves_hash FROM game INDEXED BY game_result"
                            " WHERE tournament_id = ? AND match = ? AND NOT void AND result <> '*'"
                            " AND moves_hash IS NOT NULL",
                            VALUES(sql_number(id), sql_number(match->number)), error);
    while (query_next(&query)) {
        uint64_t players = hash_players(match, query_int(&query));
        repeats_add(games, repeats_join(players, (uint64_t)query_number(&query)));
    }
    return query_end(&query);
}

bool store_count_repeats(Store *store, TournamentId id, const Tournament *facts, int *count,
                         Error *error) {
    bool *may_repeat = mem_new((size_t)facts->match_count, sizeof *may_repeat);
    mark_rematches(facts, may_repeat);
    bool done = mark_repeating(store, id, facts->match_count, may_repeat, error);
    Repeats games = {0};
    for (int i = 0; done && i < facts->match_count; i++)
        done = !may_repeat[i] || add_games(store, id, &facts->matches[i], &games, error);
    *count = games.count;
    repeats_free(&games);
    free(may_repeat);
    return done;
}
