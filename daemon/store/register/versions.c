#include "store/register/versions.h"

#include "store/sql.h"

#define BUILDS_OF_ENTRY "FROM entry_build WHERE tournament_id = ?1 AND entry = ?2"

/* A clock that was set back must not put a build before the one that it replaces. */
bool store_add_build(Store *store, TournamentId id, int entry, const char *hash, int64_t since,
                     Error *error) {
    return sql_run(store,
                   "INSERT INTO entry_build SELECT ?1, ?2,"
                   " (SELECT coalesce(max(max(since_at) + 1, ?4), 0) " BUILDS_OF_ENTRY "), ?3"
                   " WHERE ?3 IS NOT (SELECT hash " BUILDS_OF_ENTRY " ORDER BY since_at DESC)",
                   VALUES(sql_number(id), sql_number(entry + 1), sql_text(hash), sql_number(since)),
                   error);
}

bool store_add_version(Store *store, TournamentId id, int entry, const char *hash, Error *error) {
    return sql_run(store,
                   "INSERT INTO engine_version (player_id, number, hash) SELECT player_id,"
                   " (SELECT coalesce(max(number), 0) + 1 FROM engine_version v"
                   " WHERE v.player_id = e.player_id), ?3"
                   " FROM entry e WHERE tournament_id = ?1 AND position = ?2"
                   " AND player_id IS NOT NULL ON CONFLICT (player_id, hash) DO NOTHING",
                   VALUES(sql_number(id), sql_number(entry + 1), sql_text(hash)), error);
}

bool store_number_versions(Store *store, TournamentId id, int entry, Error *error) {
    Query query = sql_query(store, "SELECT hash " BUILDS_OF_ENTRY " ORDER BY since_at",
                            VALUES(sql_number(id), sql_number(entry + 1)), error);
    while (query_next(&query))
        query.failed = !store_add_version(store, id, entry, query_text(&query), error);
    return query_end(&query);
}
