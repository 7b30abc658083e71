#include "store/ladder.h"

#include "store/sql.h"

bool store_set_frozen(Store *store, TournamentId id, bool is_frozen, Error *error) {
    return sql_run(store, "UPDATE tournament SET frozen = ? WHERE id = ?",
                   VALUES(sql_number(is_frozen), sql_number(id)), error);
}

bool store_list_unended_matches(Store *store, TournamentId id, Numbers *matches, Error *error) {
    Query query = sql_query(store,
                            "SELECT match FROM pairing JOIN tally USING (tournament_id, match)"
                            " WHERE tournament_id = ? AND ending = 'none' AND second IS NOT NULL"
                            " AND (games = 0"
                            "      OR first_wins + second_wins + draws + double_forfeits < games)",
                            VALUES(sql_number(id)), error);
    while (query_next(&query))
        numbers_add(matches, query_int(&query));
    return query_end(&query);
}

bool store_find_person(Store *store, TournamentId id, int *index, Error *error) {
    int64_t position = 0;
    bool done =
        sql_get(store, "SELECT position FROM entry WHERE tournament_id = ? AND kind <> 'engine'",
                VALUES(sql_number(id)), &position, error);
    *index = (int)position - 1;
    return done;
}

bool store_load_match_end(Store *store, TournamentId id, int match, int64_t *moment, Error *error) {
    return sql_get(store,
                   "SELECT finished_at FROM game WHERE tournament_id = ? AND match <= ?"
                   " AND NOT void AND finished_at ORDER BY match DESC, number DESC LIMIT 1",
                   VALUES(sql_number(id), sql_number(match)), moment, error);
}

bool store_is_in_ladder(Store *store, int64_t player, bool *is_in, Error *error) {
    int64_t found = 0;
    bool done = sql_get(store,
                        "SELECT 1 FROM entry JOIN tournament t ON t.id = tournament_id"
                        " WHERE player_id = ? AND format = 'ladder' AND NOT imported",
                        VALUES(sql_number(player)), &found, error);
    *is_in = found;
    return done;
}
