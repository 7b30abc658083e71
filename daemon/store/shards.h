/* Which shard of a tournament a database holds. A merged one has the number 0, and keeps the count
 * so that a later merge can name the shards that are missing. */
#pragma once

#include "arbiter/tournament/shard.h"
#include "store/tournaments.h"

bool store_load_shard(Store *store, TournamentId id, Shard *shard, Error *error);
bool store_save_shard(Store *store, TournamentId id, Shard shard, Error *error);
/* How many of its tournaments are shards or were merged from some, and the last of those. */
bool store_find_sharded(Store *store, int *count, TournamentId *last, Error *error);
