/* Each player's rounds as Buchholz and Berger see them. In a Swiss, unplayed rounds follow FIDE's
 * rules; elsewhere a walkover counts like any match, and a bye not at all. */
#pragma once

#include "arbiter/tournament/standings.h"

typedef struct {
    int entry;         /* whose round it is */
    double opposition; /* the points of his opponent, or of the dummy that stands in for one */
    double worth;      /* the points that he took from it */
    bool is_voluntary; /* he chose not to play it */
} Term;

typedef struct {
    int count;
    Term *items; /* to free() */
} Terms;

/* In no order. `rows` is indexed by entry. */
Terms tiebreak_terms(const Tournament *tournament, const Standing *rows);
