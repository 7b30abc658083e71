/* The exact list of a ladder: each version rated on its own games, by BayesElo over them all. */
#pragma once

#include "arbiter/rating/elo.h"
#include "arbiter/tournament/tournament.h"

typedef struct {
    int entry, version;
    int games;
    Rating rating;
} RatedVersion;

/* Owns all that it points to, and a zeroed one is empty. */
typedef struct {
    int count;
    RatedVersion *items; /* by entry, and then oldest first */
    int encounter_count;
    Encounter *encounters; /* between the items, until they are rated */
} LadderList;

/* The versions that have games in the first `matches`, not yet rated. */
LadderList ladder_list_gather(const Tournament *tournament, int matches);
/* The slow half, which needs the tournament no more. */
void ladder_list_rate(LadderList *list);
/* Both at once. */
LadderList ladder_list(const Tournament *tournament, int matches);
/* Null if that version has no games. */
const RatedVersion *ladder_list_find(const LadderList *list, int entry, int version);
void ladder_list_free(LadderList *list);
