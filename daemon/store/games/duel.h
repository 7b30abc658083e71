/* A match's games in the database, read as a comparison of its two players. */
#pragma once

#include "arbiter/rating/series.h"
#include "store/tournaments.h"

/* Adds every game of the match that counts. */
bool store_load_series(Store *store, TournamentId id, int match, Series *series, Error *error);
/* For a tournament with one match; before it is paired, the duel has no games. That of a shard is
 * no test. */
bool store_load_duel(Store *store, TournamentId id, const Tournament *facts, Duel *duel,
                     Error *error);
typedef void DuelGameVisitor(void *context, Result result, int black_side, const char *actions);
/* Those of its games that count and have moves, in order. */
bool store_each_duel_game(Store *store, TournamentId id, DuelGameVisitor *visit, void *context,
                          Error *error);
/* Saves the match and voids its games after `last_game`, inside the caller's transaction. */
bool store_close_match(Store *store, TournamentId id, const Match *match, int last_game,
                       Error *error);
