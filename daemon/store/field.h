/* A tournament's entries and pairings in the database. Saving adds the row, or brings it up to
 * date, inside the caller's transaction. */
#pragma once

#include "store/tournaments.h"

bool store_save_entry(Store *store, TournamentId id, int index, const Entry *entry, Error *error);
/* All but its score, which follows from its games. */
bool store_save_match(Store *store, TournamentId id, const Match *match, Error *error);
/* Every entry and every match. Stored matches past the last of these go, with their games. */
bool store_save_field(Store *store, TournamentId id, const Tournament *facts, Error *error);
/* Into facts that have none yet. */
bool store_load_field(Store *store, TournamentId id, Tournament *facts, Error *error);
