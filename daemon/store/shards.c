#include "store/shards.h"

#include "store/sql.h"

bool store_load_shard(Store *store, TournamentId id, Shard *shard, Error *error) {
    Query query =
        sql_query(store, "SELECT shard, shards, wave_first, wave_last FROM tournament WHERE id = ?",
                  VALUES(sql_number(id)), error);
    *shard = (Shard){0};
    if (query_next(&query)) {
        shard->number = query_int(&query);
        shard->count = query_int(&query);
        shard->first_game = query_int(&query);
        shard->last_game = query_int(&query);
    }
    return query_end(&query);
}

bool store_save_shard(Store *store, TournamentId id, Shard shard, Error *error) {
    return sql_run(store,
                   "UPDATE tournament SET shard = ?, shards = ?, wave_first = ?, wave_last = ?"
                   " WHERE id = ?",
                   VALUES(sql_number(shard.number), sql_number(shard.count),
                          sql_number(shard.first_game), sql_number(shard.last_game),
                          sql_number(id)),
                   error);
}

bool store_find_sharded(Store *store, int *count, TournamentId *last, Error *error) {
    Query query = sql_query(store, "SELECT count(*), max(id) FROM tournament WHERE shards > 0",
                            NO_VALUES, error);
    if (query_next(&query)) {
        *count = query_int(&query);
        *last = query_number(&query);
    }
    return query_end(&query);
}
