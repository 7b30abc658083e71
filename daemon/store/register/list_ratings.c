#include "store/register/list_ratings.h"

#include <math.h>

#include "store/sql.h"

bool store_players_to_look_up(Store *store, TournamentId id, Numbers *players, bool *has_played,
                              Error *error) {
    Query query = sql_query(
        store,
        "SELECT player_id, EXISTS (SELECT 1 FROM entry o"
        "  WHERE o.player_id = e.player_id AND o.tournament_id <> ?1) OR"
        " EXISTS (SELECT 1 FROM pairing WHERE tournament_id = ?1 AND e.position IN (first, second))"
        " FROM entry e WHERE tournament_id = ?1"
        " AND player_id IS NOT NULL AND list_player IS NOT player_id",
        VALUES(sql_number(id)), error);
    while (query_next(&query)) {
        numbers_add(players, query_int(&query));
        *has_played |= query_int(&query) != 0;
    }
    return query_end(&query);
}

bool store_set_list_rating(Store *store, TournamentId id, int player, double rating, Error *error) {
    return sql_run(store,
                   "UPDATE entry SET list_rating = nullif(?3, 0), list_player = ?2"
                   " WHERE tournament_id = ?1 AND player_id = ?2",
                   VALUES(sql_number(id), sql_number(player), sql_number(lround(rating))), error);
}

bool store_forget_list_ratings(Store *store, TournamentId id, Error *error) {
    return sql_run(store,
                   "UPDATE entry SET list_rating = NULL, list_player = NULL"
                   " WHERE tournament_id = ? AND list_player IS NOT NULL",
                   VALUES(sql_number(id)), error);
}
