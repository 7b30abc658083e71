/* The register's rows, and who is who: which player an entry is. That rule is here, and not in
 * daemon/register, since the migration of an older database ends in it. Functions that write run
 * inside the caller's transaction, and `entry` is an index into the tournament's entries. */
#pragma once

#include "store/tournaments.h"

/* As register_match_entries(). */
bool store_match_entries(Store *store, TournamentId id, Sentences *notes, Error *error);
/* The same for every tournament, from the oldest on, with one set of notes for them all. */
bool store_match_all_entries(Store *store, Sentences *notes, Error *error);
/* Decides again who the entry is, as if it had been entered with the club that it has now. */
bool store_rematch_entry(Store *store, TournamentId id, int entry, Error *error);

/* Its texts last for the visitor's call. */
typedef struct {
    int64_t id;
    const char *name; /* as it is shown, such as "An (10A1)" */
    const char *member_id, *club;
    bool is_engine;
    const char *tournament;
} PlayerEntry;

typedef void PlayerEntryVisitor(void *context, const PlayerEntry *entry);
/* Every entry that has a player: by his name, and then from his oldest tournament on. */
bool store_each_player_entry(Store *store, PlayerEntryVisitor *visit, void *context, Error *error);
