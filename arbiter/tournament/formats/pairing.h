/* What a format supplies to the table in format.c, and what formats share. Each is defined in a
 * file of its own. */
#pragma once

#include "arbiter/support/error.h"
#include "arbiter/tournament/tournament.h"

typedef struct {
    /* As format_pair(); called only while some match is still to be paired. */
    bool (*pair)(Tournament *tournament, Error *error);
    bool (*all_paired)(const Tournament *tournament);
    ShortList ranking; /* of Criterion */
    /* Null where the limits on players and rounds keep the schedule short. */
    int64_t (*matches_in_cycle)(int players);
} Pairing;

extern const Pairing single_match_pairing, round_robin_pairing, gauntlet_pairing, swiss_pairing,
    knockout_pairing, ladder_pairing;

#define USUAL_RANKING                                                                   \
    {                                                                                   \
        4, {                                                                            \
            CRITERION_POINTS, CRITERION_DIRECT, CRITERION_BERGER, CRITERION_GAME_POINTS \
        }                                                                               \
    }

/* Adds a match in round `round` of `rounds`, as long as `last_best_of` makes it. */
Match *pairing_add_match(Tournament *tournament, int round, int rounds, int first, int second);
/* No active entry is without a match. */
bool pairing_covers_all(const Tournament *tournament);
/* The format's `pair` for a tournament that has groups. */
bool pairing_by_groups(const Pairing *pairing, Tournament *tournament, Error *error);
