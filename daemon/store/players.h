/* The register's rows, and who is who: which player an entry is. That rule is here, and not in
 * daemon/register, since the migration of an older database ends in it. Functions that write run
 * inside the caller's transaction, and `entry` is an index into the tournament's entries. */
#pragma once

#include "store/tournaments.h"

typedef enum {
    MATCHED_NEWCOMER,
    MATCHED_MEMBER,
    MATCHED_NAMESAKE, /* a new player, though the register has that name */
    MATCHED_NOBODY,   /* a default name */
    MATCHED_KINDS,
} MatchedAs;

typedef void MatchedVisitor(void *context, const char *name, MatchedAs matched);

/* Gives a player to each entry of the tournament that has none, and tells the visitor, if any. */
bool store_match_entries(Store *store, TournamentId id, MatchedVisitor *visit, void *context,
                         Error *error);
/* The same for every tournament, from the oldest on. */
bool store_match_all_entries(Store *store, Error *error);
/* Decides again who the entry is, as if it had been entered with the club that it has now. */
bool store_rematch_entry(Store *store, TournamentId id, int entry, Error *error);
