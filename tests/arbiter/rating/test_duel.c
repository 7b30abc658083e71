#include "unit.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/notation/actions.h"
#include "arbiter/rating/elo.h"
#include "arbiter/rating/series.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"

static const SprtRules no_test = {0};
static const int no_pairs[PAIR_BINS] = {0};

#define expect_near(value, expected, tolerance)                    \
    do {                                                           \
        if (!(fabs((value) - (expected)) <= (tolerance)))          \
            fail_msg("%f is not %f", (value), (double)(expected)); \
    } while (0)

static SprtRules test_of(SprtModel model, double elo0, double elo1) {
    return (SprtRules){{elo0, elo1}, model, 0.05, 0.05};
}

static double llr_of(SprtModel model, double elo0, double elo1, Bins bins) {
    SprtRules rules = test_of(model, elo0, elo1);
    return sprt_judge(&rules, &bins).llr;
}

static void llr_has_the_reference_values(void **state) {
    (void)state;
    expect_near(llr_of(SPRT_NORMALISED, 0, 2, (Bins){5, {365, 16618, 36229, 16974, 390}}), 2.25,
                0.01);
    expect_near(llr_of(SPRT_NORMALISED, -1.75, 0.25, (Bins){5, {127, 4883, 10712, 5150, 104}}),
                3.01, 0.01);
    expect_near(llr_of(SPRT_NORMALISED, 0, 5, (Bins){5, {0, 0, 0, 0, 5550}}), 111.8, 0.05);
    expect_near(llr_of(SPRT_LOGISTIC, 0.5, 2.5, (Bins){5, {223, 9863, 21279, 10037, 246}}), -3.07,
                0.01);
    expect_near(llr_of(SPRT_LOGISTIC, 0.5, 2.5, (Bins){3, {21184, 40708, 21404}}), -1.57, 0.01);
}

static void elo_has_the_reference_values(void **state) {
    (void)state;
    Duel games = duel_of(&(Score){.wins = {136, 96}, .draws = 111}, no_pairs, no_pairs, &no_test);
    expect_near(games.elo, 40.70, 0.005);
    expect_near(games.margin, 30.43, 0.005);
    expect_near(games.los, 0.9960, 0.00005);
    Duel pairs = duel_of(&(Score){.wins = {277, 185}, .draws = 118}, (int[]){34, 54, 63, 64, 75},
                         no_pairs, &no_test);
    expect_near(pairs.elo, 55.58, 0.005);
    expect_near(pairs.margin, 27.65, 0.005);
    assert_false(pairs.is_test);
}

static void bounds_follow_alpha_and_beta(void **state) {
    (void)state;
    Duel duel =
        duel_of(&(Score){0}, no_pairs, no_pairs, &(SprtRules){{0, 5}, SPRT_NORMALISED, 0.05, 0.1});
    expect_near(duel.lower, -2.2513, 0.0001);
    expect_near(duel.upper, 2.8904, 0.0001);
    assert_true(duel.llr == 0 && duel.elo == 0 && duel.los == 0.5 && !duel.verdict);
}

/* Exchanging the players negates every figure, which a fit that went astray would not do. */
static void lopsided_results_stay_finite_and_symmetric(void **state) {
    (void)state;
    static const int counts[] = {0, 0, 0, 0, 1, 2, 30, 1000, 10000000};
    static const double elos[] = {-400, -150, -10, 0, 0.5, 5, 50, 250, 400};
    Random random = random_for(1, 0, 0, "test");
    for (int round = 0; round < 3000; round++) {
        int pairs[PAIR_BINS], mirrored[PAIR_BINS];
        for (int i = 0; i < PAIR_BINS; i++)
            pairs[i] = mirrored[PAIR_BINS - 1 - i] =
                counts[random_below(&random, COUNT_OF(counts))];
        int low = random_below(&random, COUNT_OF(elos) - 1);
        SprtRules rules = test_of((SprtModel)(round % 2), elos[low], elos[low + 1]);
        SprtRules opposite = test_of(rules.model, -elos[low + 1], -elos[low]);
        Duel duel = duel_of(&(Score){.draws = 1}, pairs, pairs, &rules);
        Duel other = duel_of(&(Score){.draws = 1}, mirrored, mirrored, &opposite);
        assert_true(isfinite(duel.margin) && duel.margin > 0);
        expect_near(duel.elo, -other.elo, 0.001);
        expect_near(duel.los, 1 - other.los, 0.001);
        expect_near(duel.llr, -other.llr, 0.001 * (1 + fabs(duel.llr)));
    }
}

static SprtVerdict verdict_if_always(Result result, SprtModel model) {
    Series series = {.rules = test_of(model, 0, 5)};
    for (int game = 1; game < 100000 && !series.verdict; game++)
        series_add(&series, game, result, 0, 0);
    SprtVerdict verdict = series.verdict;
    series_free(&series);
    return verdict;
}

static void identical_results_decide_a_test(void **state) {
    (void)state;
    for (SprtModel model = SPRT_NORMALISED; model <= SPRT_LOGISTIC; model++) {
        assert_int_equal(verdict_if_always(RESULT_BLACK_WINS, model), VERDICT_H1);
        assert_int_equal(verdict_if_always(RESULT_WHITE_WINS, model), VERDICT_H0);
        assert_int_equal(verdict_if_always(RESULT_DRAW, model), VERDICT_H0);
        assert_int_equal(verdict_if_always(RESULT_BOTH_LOSE, model), VERDICT_H0);
    }
}

enum { GAMES = 12000, BATCH = 50 };
static const Result by_half_points[] = {RESULT_WHITE_WINS, RESULT_DRAW, RESULT_BLACK_WINS};

static int half_points_in(int trial, int game) {
    Random random = random_for(2, trial, game, "test");
    return random_below(&random, 10) < trial % 10 ? 1 : random_below(&random, 100) < 51 ? 2 : 0;
}

static int first_crossing(const SprtRules *rules, int trial) {
    Bins bins = {.count = PAIR_BINS};
    int pairs = 0;
    for (; pairs < GAMES / 2 && !sprt_judge(rules, &bins).verdict; pairs++)
        bins.weights[half_points_in(trial, 2 * pairs + 1) + half_points_in(trial, 2 * pairs + 2)]++;
    return pairs;
}

static void a_test_stops_at_its_first_crossing_in_any_order(void **state) {
    (void)state;
    for (int trial = 0; trial < 40; trial++) {
        Series series = {.rules = test_of((SprtModel)(trial / 20), 0, 10)};
        for (int i = 0; i < GAMES; i++) {
            int game = i / BATCH * BATCH + BATCH - i % BATCH;
            series_add(&series, game, by_half_points[half_points_in(trial, game)], 0, 0);
        }
        assert_int_equal(series.run, first_crossing(&series.rules, trial));
        assert_int_equal(score_games(&series.run_score), 2 * series.run);
        series_free(&series);
    }
}

/* The first player wins every game. From pair `distinct` on, the moves go round again. */
static Series won_series(SprtRules rules, int distinct, int games, bool is_backwards) {
    Series series = {.rules = rules};
    for (int i = 0; i < games; i++) {
        int game = is_backwards ? games - i : i + 1;
        series_add(&series, game, RESULT_BLACK_WINS, 0,
                   1 + (uint64_t)((game - 1) % (2 * distinct)));
    }
    return series;
}

static void a_test_that_only_repeats_ends_without_a_verdict(void **state) {
    (void)state;
    SprtRules rules = test_of(SPRT_NORMALISED, 0, 10);
    for (int is_backwards = 0; is_backwards < 2; is_backwards++) {
        Series series = won_series(rules, 4, 1000, is_backwards);
        Duel duel = series_duel(&series, &series.run_score);
        assert_true(series_has_ended(&series) && duel.has_run_out && !duel.verdict);
        assert_int_equal(duel.wins, 208);
        assert_int_equal(duel.repeated_games, 200);
        expect_near(duel.llr, sprt_judge(&rules, &(Bins){5, {0, 0, 0, 0, 4}}).llr, 1e-9);
        series_free(&series);
    }
}

static void a_new_pair_gives_a_test_another_hundred(void **state) {
    (void)state;
    Series series = won_series(test_of(SPRT_NORMALISED, 0, 10), 1, 200, false);
    series_add(&series, 201, RESULT_DRAW, 0, 2);
    series_add(&series, 202, RESULT_DRAW, 0, 1);
    assert_false(series_has_ended(&series));
    assert_int_equal(series.repeats.count, 99);
    assert_int_equal(series.repeats_running, 0);
    series_free(&series);
}

static void a_plain_match_counts_its_repeats_and_goes_on(void **state) {
    (void)state;
    Series series = won_series(no_test, 150, 1001, true);
    assert_false(series_has_ended(&series));
    assert_int_equal(series_duel(&series, &(Score){.wins = {1001}}).repeated_games, 700);
    series_free(&series);
}

static void games_repeat_by_their_moves_alone(void **state) {
    (void)state;
    uint64_t hash = actions_hash_moves("[[0,5,\"h8\"],[1,7,\"i9\"]]");
    assert_true(hash == actions_hash_moves("[[0,0,\"h8 i9\",\"book\"],[1,9,\"forfeit:time\"]]"));
    assert_true(hash != actions_hash_moves("[[0,5,\"i9\"],[1,7,\"h8\"]]"));
    assert_true(hash != actions_hash_moves("[[0,5,\"h8\"],[1,7,\"i9\"],[0,1,\"pass\"]]"));
    assert_true(hash ==
                actions_hash_moves("[[0,5,\"h8\"],[0,1,\"propose:i9 g7\"],[1,7,\"keep:i9\"]]"));
    assert_true(!actions_hash_moves("[[0,9,\"forfeit:absent\"]]") && !actions_hash_moves(NULL));
}

static void a_plain_match_counts_pairs_past_a_gap(void **state) {
    (void)state;
    Series series = {0};
    series_add(&series, 1, RESULT_DRAW, 0, 0);
    series_add(&series, 4, RESULT_WHITE_WINS, 1, 0);
    series_add(&series, 3, RESULT_DRAW, 0, 0);
    assert_memory_equal(series.pairs, ((int[]){0, 0, 0, 1, 0}), sizeof series.pairs);
    series_free(&series);
}

/* With the prior, 48-48 weighs 100 games: the difference has a deviation of 0.2 in natural units,
 * of which each player has half. In a field too large for the covariance he has all of it. */
static void margins_follow_the_curvature(void **state) {
    (void)state;
    const Encounter games[] = {{{0, 1}, {48, 48}, 0}, {{2, 3}, {1000, 0}, 0}};
    Rating *few = elo_compute(5, games, COUNT_OF(games));
    Rating *many = elo_compute(1000, games, COUNT_OF(games));
    expect_near(few[0].elo_margin, 34.05, 0.01);
    expect_near(many[1].elo_margin, 68.10, 0.01);
    expect_near(few[2].elo_margin, 120.5, 0.1);
    assert_true(few[4].elo_margin == 0 && many[4].elo_margin == 0);
    free(few);
    free(many);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(llr_has_the_reference_values),
        cmocka_unit_test(elo_has_the_reference_values),
        cmocka_unit_test(bounds_follow_alpha_and_beta),
        cmocka_unit_test(lopsided_results_stay_finite_and_symmetric),
        cmocka_unit_test(identical_results_decide_a_test),
        cmocka_unit_test(a_test_stops_at_its_first_crossing_in_any_order),
        cmocka_unit_test(a_plain_match_counts_pairs_past_a_gap),
        cmocka_unit_test(margins_follow_the_curvature),
        cmocka_unit_test(a_test_that_only_repeats_ends_without_a_verdict),
        cmocka_unit_test(a_new_pair_gives_a_test_another_hundred),
        cmocka_unit_test(a_plain_match_counts_its_repeats_and_goes_on),
        cmocka_unit_test(games_repeat_by_their_moves_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
