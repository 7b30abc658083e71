/* Pools: the groups of players that games connect. Ratings compare only within one. */
#pragma once

#include "arbiter/rating/elo.h"

/* For each player, the one who stands for his pool; to free(). */
int *pools_find(int player_count, const Encounter *encounters, int encounter_count);
