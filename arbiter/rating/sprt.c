#include "arbiter/rating/sprt.h"

#include <math.h>
#include <stddef.h>

static const double empty_bin = 0.001;
static const double settled_share = 1e-9;
static const double settled_tilt = 1e-14;

enum { MAX_ROOT_STEPS = 100, MAX_FITS = 200 };

const char *verdict_name(SprtVerdict verdict) {
    static const char *const names[] = {NULL, "H0", "H1"};
    return names[verdict];
}

bool sprt_is_set(const SprtRules *rules) {
    return rules->bounds.elo0 != rules->bounds.elo1;
}

bool sprt_is_open_ended(const TournamentRules *rules) {
    return sprt_is_set(&rules->sprt) && rules->match.games == SPRT_OPEN_ENDED_GAMES;
}

/* The x between `low` and `high` at which the sum of p f / (1 + x f) is 0. The sum falls as x
 * rises, so Newton's method can fall back on halving. */
static double find_tilt(const Bins *p, const double *f, double low, double high) {
    double x = low < 0 && high > 0 ? 0 : (low + high) / 2;
    for (int step = 0; step < MAX_ROOT_STEPS; step++) {
        double sum = 0, slope = 0;
        for (int i = 0; i < p->count; i++) {
            double term = f[i] / (1 + x * f[i]);
            sum += p->weights[i] * term;
            slope += p->weights[i] * term * term;
        }
        double next = x + sum / slope;
        if (fabs(next - x) <= settled_tilt * (1 + fabs(x)))
            break;
        *(sum > 0 ? &low : &high) = x;
        x = next > low && next < high ? next : (low + high) / 2;
    }
    return x;
}

/* Sets `q` to the shares nearest to `p` under which f has a mean of 0. False if there are none. */
static bool tilt(const Bins *p, const double *f, Bins *q) {
    double low = -INFINITY, high = INFINITY; /* where some share of q would pass 1 */
    for (int i = 0; i < p->count; i++) {
        if (f[i] > 0)
            low = fmax(low, (p->weights[i] - 1) / f[i]);
        if (f[i] < 0)
            high = fmin(high, (p->weights[i] - 1) / f[i]);
    }
    if (isinf(low) || isinf(high))
        return false;
    double x = find_tilt(p, f, low, high);
    for (int i = 0; i < p->count; i++)
        q->weights[i] = p->weights[i] / (1 + x * f[i]);
    return true;
}

static double expected_score(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

static Bins fit_logistic(const Bins *p, double elo) {
    double f[PAIR_BINS] = {0};
    for (int i = 0; i < p->count; i++)
        f[i] = bins_score(p, i) - expected_score(elo);
    Bins q = *p;
    tilt(p, f, &q);
    return q;
}

/* One step towards the shares whose mean is t deviations above a half. A t too far off for one
 * step is approached by way of the best score, or the worst. */
static Bins refit(const Bins *p, Bins q, double t) {
    double mean = bins_mean(&q), deviation = sqrt(bins_variance(&q));
    double f[PAIR_BINS] = {0};
    for (int i = 0; i < p->count; i++) {
        double z = (bins_score(p, i) - mean) / deviation;
        f[i] = bins_score(p, i) - 0.5 - t * deviation / 2 * (1 + z * z);
    }
    if (!tilt(p, f, &q))
        q.weights[t > 0 ? q.count - 1 : 0] += bins_total(&q);
    return q;
}

static bool is_settled(const Bins *before, const Bins *after) {
    for (int i = 0; i < before->count; i++)
        if (fabs(after->weights[i] - before->weights[i]) > settled_share)
            return false;
    return true;
}

static Bins fit_normalised(const Bins *p, double elo) {
    double t = elo * log(10) / 800 * (p->count == PAIR_BINS ? sqrt(2) : 1);
    Bins q = {p->count, {1, 1, 1, 1, 1}};
    for (int fit = 0; fit < MAX_FITS; fit++) {
        Bins before = q;
        q = refit(p, q, t);
        if (is_settled(&before, &q))
            break;
    }
    return q;
}

static void weigh(const SprtRules *rules, Bins p, SprtState *state) {
    for (int i = 0; i < p.count; i++)
        p.weights[i] = fmax(p.weights[i], empty_bin);
    double total = bins_total(&p);
    for (int i = 0; i < p.count; i++)
        p.weights[i] /= total;
    Bins (*fit)(const Bins *, double) =
        rules->model == SPRT_LOGISTIC ? fit_logistic : fit_normalised;
    Bins q0 = fit(&p, rules->bounds.elo0), q1 = fit(&p, rules->bounds.elo1);
    for (int i = 0; i < p.count; i++) {
        double evidence = log(q1.weights[i] / q0.weights[i]);
        state->llr += total * p.weights[i] * evidence;
        state->step = fmax(state->step, fabs(evidence));
    }
}

/* The normal approximation, which is what c-gomoku-cli prints and decides by. */
static double approximate_llr(const SprtBounds *bounds, const Bins *counts) {
    double s0 = expected_score(bounds->elo0), s1 = expected_score(bounds->elo1);
    double variance = bins_variance(counts) / bins_total(counts);
    return variance > 0 ? (s1 - s0) * (2 * bins_mean(counts) - s0 - s1) / (2 * variance) : 0;
}

SprtState sprt_judge_score(const SprtRules *rules, const Score *score) {
    int games[] = {score->wins[1], score->draws + score->double_forfeits, score->wins[0]};
    Bins counts = bins_of(GAME_BINS, games);
    return sprt_judge(rules, &counts);
}

SprtState sprt_judge(const SprtRules *rules, const Bins *counts) {
    SprtState state = {.lower = log(rules->beta) - log1p(-rules->alpha),
                       .upper = log1p(-rules->beta) - log(rules->alpha)};
    if (bins_total(counts) == 0)
        return state;
    if (rules->model == SPRT_SINGLE_GAMES)
        state.llr = approximate_llr(&rules->bounds, counts);
    else
        weigh(rules, *counts, &state);
    if (state.llr >= state.upper)
        state.verdict = VERDICT_H1;
    else if (state.llr <= state.lower)
        state.verdict = VERDICT_H0;
    return state;
}
