/* BayesElo as Gomocup sets it: no advantage for Black, a draw as a win and a loss, a prior of two
 * draws, and a mean of 1600 in each group of players that games connect. */
#pragma once

#include <stdbool.h>

#include "arbiter/rating/encounter.h"

enum { ELO_MEAN = 1600 };

typedef struct {
    bool rated; /* false without games */
    double elo;
    double elo_margin; /* 95%, against the mean of the player's group */
} Rating;

/* One rating for each player, to free(). Time and memory follow the count of encounters. */
Rating *elo_compute(int player_count, const Encounter *encounters, int encounter_count);
