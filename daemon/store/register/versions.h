/* The builds with which an entry plays, and the versions of its engine that they are. All of it
 * runs inside the caller's transaction, and `entry` is an index into the tournament's entries. */
#pragma once

#include "store/tournaments.h"

/* For the games that start from the moment `since` on; an entry's first build is for all of them.
 * The build that it has already changes nothing. */
bool store_add_build(Store *store, TournamentId id, int entry, const char *hash, int64_t since,
                     Error *error);
/* Makes the build the next version of the entry's player, if it has one who has not had it. */
bool store_add_version(Store *store, TournamentId id, int entry, const char *hash, Error *error);
/* The same for each of the entry's builds. */
bool store_number_versions(Store *store, TournamentId id, int entry, Error *error);
