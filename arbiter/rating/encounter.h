/* The results that ratings are computed from, and the pools of players that they connect. Ratings
 * compare only within a pool. */
#pragma once

#include "arbiter/support/numbers.h"

/* Games between two players. The same two may meet in any number of these. */
typedef struct {
    int players[2]; /* from 0 */
    int wins[2];
    int draws;
} Encounter;

static inline double encounter_games(const Encounter *encounter) {
    return (double)encounter->wins[0] + encounter->wins[1] + encounter->draws;
}

/* For each player, the one who stands for his pool; to free(). */
int *pools_find(int player_count, const Encounter *encounters, int encounter_count);
/* Numbers the encounters' players anew, from 0 and without gaps. Returns each one's old number. */
Numbers pools_renumber(int player_count, Encounter *encounters, int encounter_count);
