/* `seeding = list`. Each entry keeps the rating that the list gave it when it was entered, so that
 * the seeds stay as they are while the list moves. It runs inside the caller's transaction. */
#pragma once

#include "register/ratings.h"
#include "store/tournaments.h"

/* The list of the rule, or if that is empty, of all rules; in the order of the players' ids. A
 * zeroed one is not loaded. */
typedef struct SeedList {
    bool is_loaded;
    Rule rule;
    RatingList ratings;
} SeedList;

/* Slow in a long history, so a reader does it ahead of a late entry. */
bool seed_list_load(Store *store, Rule rule, SeedList *list, Error *error);
void seed_list_free(SeedList *list);

/* Looks up the entries that have not been, or that have become another player since; `*count` is
 * how many. Without a `ready` list of that rule it loads one, unless all are newcomers. `ready`
 * and `notes` may be null. */
bool seeding_look_up(Store *store, TournamentId id, Rule rule, const SeedList *ready, int *count,
                     Sentences *notes, Error *error);
