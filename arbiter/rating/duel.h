/* All that is said of two engines, from the side of the match's first player. A plain value whose
 * figures are always finite. Its Elo is logistic, which is not the scale of elo.h. */
#pragma once

#include "arbiter/rating/sprt.h"

typedef struct {
    int games, wins, draws, losses; /* a double forfeit is among the draws */
    int pair_count;
    int pairs[PAIR_BINS]; /* those in which the first player made 0, 1/2, 1, 3/2 and 2 points */
    double elo, margin;   /* 95%; from the pairs if there are any; both 0 without games */
    double los;           /* the likelihood of superiority, from 0 to 1 */
    int repeated_games;   /* those of the pairs that repeat an earlier one */
    bool is_test;         /* the rest is zero unless it is */
    double llr, lower, upper;
    SprtVerdict verdict;
    bool has_run_out; /* of new games, and so ended without a verdict */
} Duel;

/* Each list has PAIR_BINS counts. A test weighs only `new_pairs`. */
Duel duel_of(const Score *score, const int *pairs, const int *new_pairs, const SprtRules *rules);
