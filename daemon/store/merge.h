/* Bringing a tournament from one database into another, inside the target's transaction. The caller
 * has made sure that both mean the same tournament. */
#pragma once

#include "store/tournaments.h"

typedef struct {
    Store *store;
    TournamentId id;
} TournamentRef;

enum { MAX_CLASHES_KEPT = 10 };

/* What became of a source's games. */
typedef struct {
    int64_t added, known;
    int64_t clash_count; /* games of which the target has another under the same identity */
    struct {
        int match, game;
    } clashes[MAX_CLASHES_KEPT];
} MergeCounts;

/* Makes the tournament in the target, with all but its games, and sets the target's id. Its entries
 * have no players yet: match them before the games come. */
bool store_copy_schedule(TournamentRef source, TournamentRef *target, Error *error);
/* Adds the games that the target lacks, with all that belongs to them, and the corrections.
 * A clash is counted, and is no failure. */
bool store_merge_games(TournamentRef source, TournamentRef target, MergeCounts *counts,
                       Error *error);
