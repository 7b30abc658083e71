/* The direct encounter, by FIDE's rules: how the players who are level did against each other. The
 * arguments and results are those of tiebreak.h. */
#pragma once

#include "arbiter/tournament/standings.h"

/* The points that each took from the others of his rank. */
double *direct_points(const Tournament *tournament, const Standing *rows);
/* Applies it again to those whom it leaves level, until it parts no more. */
double *direct_order(const Tournament *tournament, const Standing *rows);
