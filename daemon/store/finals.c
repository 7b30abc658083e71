#include "store/finals.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "store/sql.h"

bool store_load_stages(Store *store, TournamentId id, Stages *stages, Error *error) {
    Query query =
        sql_query(store,
                  "SELECT q.id, q.name, q.finals_id IS t.id, f.id, f.name, t.finals_id IS NOT NULL"
                  " FROM tournament t LEFT JOIN tournament q ON q.id = t.qualifier_id"
                  " LEFT JOIN tournament f ON f.id = coalesce("
                  "(SELECT id FROM tournament WHERE id = t.finals_id),"
                  " (SELECT max(id) FROM tournament WHERE qualifier_id = t.id)) WHERE t.id = ?",
                  VALUES(sql_number(id)), error);
    *stages = (Stages){0};
    if (query_next(&query)) {
        stages->qualifier_id = query_number(&query);
        stages->qualifier = mem_text(query_text(&query));
        stages->follows_qualifier = query_int(&query);
        stages->finals_id = query_number(&query);
        stages->finals = mem_text(query_text(&query));
        stages->made_finals = query_int(&query);
    }
    return query_end(&query);
}

void stages_free(Stages *stages) {
    free(stages->qualifier);
    free(stages->finals);
    *stages = (Stages){0};
}

bool store_has_unplayed_match(Store *store, TournamentId id, bool *has, Error *error) {
    return sql_get_bool(store,
                        "SELECT 1 FROM scores WHERE tournament_id = ? AND second IS NOT NULL"
                        " AND ending = 'none' AND first_wins + second_wins + draws +"
                        " double_forfeits = 0 ORDER BY match DESC LIMIT 1",
                        VALUES(sql_number(id)), has, error);
}

#define QUALIFIER "(SELECT qualifier_id FROM tournament WHERE id = ?1)"
#define NAME "(SELECT name FROM entry WHERE tournament_id = ?1 AND position = ?2)"

bool store_link_qualifier(Store *store, TournamentId id, const char *qualifier, Error *error) {
    return sql_run(store,
                   "UPDATE tournament SET qualifier_id ="
                   " (SELECT id FROM tournament WHERE name = ?2 AND id <> ?1) WHERE id = ?1",
                   VALUES(sql_number(id), sql_text(qualifier)), error) &&
           sql_run(
               store,
               "UPDATE entry SET qualified_as = entry.position, player_id = was.player_id,"
               " from_group = (SELECT group_number FROM pairing p WHERE p.tournament_id ="
               " was.tournament_id AND (group_number IS NULL OR was.position IN (first, second))"
               " ORDER BY match)"
               " FROM entry was WHERE entry.tournament_id = ?1 AND was.name = entry.name"
               " AND was.kind = entry.kind AND was.tournament_id = " QUALIFIER,
               VALUES(sql_number(id)), error);
}

bool store_set_finals(Store *store, TournamentId id, TournamentId finals, Error *error) {
    return sql_run(store, "UPDATE tournament SET finals_id = nullif(?2, 0) WHERE id = ?1",
                   VALUES(sql_number(id), sql_number(finals)), error);
}

/* A clock that is only the qualifier's own is the finals' to give. */
bool store_carry_entry(Store *store, TournamentId finals, int entry, bool with_clocks,
                       Error *error) {
    return sql_run(store,
                   "UPDATE entry SET player_id = (SELECT player_id FROM entry was"
                   " WHERE was.tournament_id = " QUALIFIER " AND was.name = entry.name)"
                   " WHERE tournament_id = ?1 AND position = ?2",
                   VALUES(sql_number(finals), sql_number(entry + 1)), error) &&
           sql_run(store,
                   "REPLACE INTO setting (tournament_id, player, key, value)"
                   " SELECT ?1, player, key, value FROM setting s"
                   " WHERE tournament_id = " QUALIFIER " AND player = " NAME
                   " AND key NOT IN ('group', 'first_round', 'last_round', 'byes', 'avoid',"
                   " 'withdrawn', 'disqualified')"
                   " AND (key NOT IN ('move_time', 'game_time', 'increment') OR (?3 AND value IS"
                   " NOT (SELECT value FROM setting WHERE tournament_id = s.tournament_id"
                   " AND player = '' AND key = s.key))) ORDER BY id",
                   VALUES(sql_number(finals), sql_number(entry + 1), sql_number(with_clocks)),
                   error);
}
