#include "arbiter/rating/duel.h"

#include <math.h>
#include <string.h>

static const double deviations_for_95 = 1.96;

static double elo_of(double score) {
    return 400 * log10(score / (1 - score));
}

/* Results that are all alike would give an infinite lead, or claim no doubt at all. Half a sample
 * at each end of the scale mends both. */
static Bins with_spread(Bins bins) {
    if (bins_variance(&bins) == 0) {
        bins.weights[0] += 0.5;
        bins.weights[bins.count - 1] += 0.5;
    }
    return bins;
}

/* An interval that leaves the scale is converted by the slope at its middle. */
static double margin_of(double mean, double reach) {
    if (mean - reach > 0 && mean + reach < 1)
        return (elo_of(mean + reach) - elo_of(mean - reach)) / 2;
    return reach * 400 / (log(10) * mean * (1 - mean));
}

static void estimate(Duel *duel, Bins bins) {
    double mean = bins_mean(&bins);
    double error = sqrt(bins_variance(&bins) / bins_total(&bins));
    duel->elo = elo_of(mean);
    duel->margin = margin_of(mean, deviations_for_95 * error);
    duel->los = erfc((0.5 - mean) / (error * sqrt(2))) / 2;
}

static void add_test(Duel *duel, SprtState state) {
    duel->is_test = true;
    duel->llr = state.llr;
    duel->lower = state.lower;
    duel->upper = state.upper;
    duel->verdict = state.verdict;
}

Duel duel_of(const Score *score, const int *pairs, const int *new_pairs, const SprtRules *rules) {
    Bins by_pair = bins_of(PAIR_BINS, pairs), evidence = bins_of(PAIR_BINS, new_pairs);
    Duel duel = {.games = score_games(score),
                 .wins = score->wins[0],
                 .draws = score->draws + score->double_forfeits,
                 .losses = score->wins[1],
                 .pair_count = (int)bins_total(&by_pair),
                 .los = 0.5};
    memcpy(duel.pairs, pairs, sizeof duel.pairs);
    Bins by_game = bins_of(GAME_BINS, (int[]){duel.losses, duel.draws, duel.wins});
    if (duel.games)
        estimate(&duel, with_spread(duel.pair_count ? by_pair : by_game));
    if (sprt_is_set(rules))
        add_test(&duel,
                 sprt_judge(rules, rules->model == SPRT_SINGLE_GAMES ? &by_game : &evidence));
    return duel;
}
