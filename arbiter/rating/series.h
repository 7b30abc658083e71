/* The games of one match, gathered into pairs as they finish, in any order. A test counts only the
 * unbroken run of pairs from the first, and stops at the pair that decides it, so the order of
 * finishing never matters. A zeroed Series is empty, and no test. */
#pragma once

#include "arbiter/rating/duel.h"

typedef struct {
    SprtRules rules; /* to be set before the first game */
    int room;
    uint8_t *games;       /* how each ended, by its number less one */
    int pairs[PAIR_BINS]; /* those that count */
    int run;              /* how many pairs a test has counted */
    Score run_score;      /* of their games, which are all that count once it is decided */
    SprtVerdict verdict;
    /* The last weighing, which tells for how long no bound is in reach. */
    int weighed_pairs[PAIR_BINS];
    int next_weighing;
} Series;

/* Each game, numbered from 1, is added once. */
void series_add(Series *series, int game, Result result, int black_side);
void series_free(Series *series);
