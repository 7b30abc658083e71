/* How often the first of two players made each score, in games or in pairs of games. */
#pragma once

enum { GAME_BINS = 3, PAIR_BINS = 5 };

/* The scores are evenly spaced from 0 to 1. The weights are counts, or shares. */
typedef struct {
    int count; /* GAME_BINS or PAIR_BINS */
    double weights[PAIR_BINS];
} Bins;

Bins bins_of(int count, const int *tallies);
double bins_score(const Bins *bins, int bin);
double bins_total(const Bins *bins);
/* These two need a total above 0. */
double bins_mean(const Bins *bins);
double bins_variance(const Bins *bins);
