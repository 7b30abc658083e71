/* The criteria that rank players. Each is a row of one table, and a function. */
#pragma once

#include "arbiter/tournament/standings.h"

typedef enum {
    CRITERION_POINTS,
    CRITERION_GAME_POINTS,
    CRITERION_DIRECT,
    CRITERION_BERGER,
} Criterion;

/* Each entry's value, to free(); higher is better. `rows` is indexed by entry, and holds the ranks
 * that the earlier criteria gave. */
double *tiebreak_values(Criterion criterion, const Tournament *tournament, const Standing *rows);
