/* Pools: the groups of players that games connect. Ratings compare only within one. */
#pragma once

#include "arbiter/rating/elo.h"
#include "arbiter/support/numbers.h"

/* For each player, the one who stands for his pool; to free(). */
int *pools_find(int player_count, const Encounter *encounters, int encounter_count);
/* Numbers the encounters' players anew, from 0 and without gaps. Returns each one's old number. */
Numbers pools_renumber(int player_count, Encounter *encounters, int encounter_count);
