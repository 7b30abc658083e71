/* The register's rows, and who is who: which player an entry is. That rule is here, and not in
 * daemon/register, since the migration of an older database ends in it. Functions that write run
 * inside the caller's transaction, and `entry` is an index into the tournament's entries. */
#pragma once

#include <jansson.h>

#include "store/tournaments.h"

typedef enum {
    MATCHED_NEWCOMER,
    MATCHED_MEMBER,
    MATCHED_NAMESAKE, /* a new player, though the register has that name */
    MATCHED_NOBODY,   /* a default name */
    MATCHED_KINDS,
} MatchedAs;

/* The names that were matched in each way, as the keys of objects. A zeroed one is empty. */
typedef struct {
    json_t *sets[MATCHED_KINDS];
} MatchedNames;

void matched_names_add(MatchedNames *names, MatchedAs matched, const char *name);
/* Adds a bounded note for each way that the user should hear of, unless `notes` is null, and leaves
 * the names empty. */
void matched_names_tell(MatchedNames *names, Sentences *notes);

/* But for letter case and accents. Null is no club. */
bool club_is_same(const char *a, const char *b);

/* Gives a player to each entry from `first` to `last` that has none. */
bool store_match_entries(Store *store, TournamentId id, int first, int last, MatchedNames *names,
                         Error *error);
/* The same for all entries, from the oldest tournament on. `notes` may be null. */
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
/* Every player, with his name as it is shown. The texts last for the call, and the club may be
 * null. */
typedef void PlayerVisitor(void *context, int64_t id, const char *name, const char *club);
bool store_each_player(Store *store, PlayerVisitor *visit, void *context, Error *error);
