/* What a merged tournament still lacks, shard by shard. */
#pragma once

#include "arbiter/support/buffer.h"
#include "arbiter/tournament/shard.h"
#include "store/merge.h"

/* Its owner calls missing_games_free(). */
typedef struct {
    int shard_count;   /* 0 if it was never split */
    int64_t *of_shard; /* games, by the shard's number */
    int64_t games;
    bool may_grow; /* a best-of match may take more games than are certain */
} MissingGames;

/* It fails if a best-of match has a game that no single run would have come to. */
bool missing_games_count(TournamentRef merged, const Tournament *facts, Shard split,
                         MissingGames *missing, Error *error);
/* Such as "Missing: 6 games, from shards 2-3,7 of 8", and a line for each of the first few. */
void missing_games_describe(const MissingGames *missing, const char *language, Buffer *out);
void missing_games_free(MissingGames *missing);
