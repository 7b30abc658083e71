/* The criteria that rank players. Each is a row of one table, and a function. */
#pragma once

#include "arbiter/tournament/standings.h"

/* Each entry's value, to free(); higher is better. `rows` is indexed by entry, and holds the ranks
 * that the earlier criteria gave. */
double *tiebreak_values(Criterion criterion, const Tournament *tournament, const Standing *rows);
/* The same for a criterion that goes on to part those whom its value leaves level: numbers that
 * mean nothing but the order. Null for any other. */
double *tiebreak_order(Criterion criterion, const Tournament *tournament, const Standing *rows);
