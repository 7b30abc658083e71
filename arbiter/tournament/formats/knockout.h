/* format = knockout: a seeded bracket. Each round's matches stand in bracket order, so matches 2k
 * and 2k + 1 of a round feed match k of the next; the best seeds have the byes of round 1. A match
 * for third place follows the final, in the same round. Side 0 is always the higher seed. */
#pragma once

#include "arbiter/tournament/tournament.h"

/* The number of rounds, or 0 before the first is paired. */
int knockout_rounds(const Tournament *tournament);
bool knockout_is_for_third_place(const Tournament *tournament, const Match *match);
/* For each entry, a number that is higher the further it came; to free(). */
double *knockout_stages(const Tournament *tournament);
