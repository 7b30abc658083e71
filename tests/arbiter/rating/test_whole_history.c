#include "unit.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/rating/whole_history.h"
#include "arbiter/support/date.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"

static const double elo_per_unit = 400 / M_LN10;

static void assert_near(double found, double expected, double within) {
    if (!(fabs(found - expected) <= within))
        fail_msg("%f is not within %g of %f", found, within, expected);
}

static void the_published_example_comes_out(void **state) {
    (void)state;
    const Encounter won = {{0, 1}, {1, 0}, 0}, lost = {{0, 1}, {0, 1}, 0};
    History history = {.player_count = 2,
                       .encounter_count = 5,
                       .encounters = (Encounter[]){won, lost, lost, lost, lost},
                       .days = (int[]){1, 2, 3, 4, 4},
                       .starts = (DayRating[2]){0},
                       .drift = 300};
    WholeHistory ratings = whole_history_compute(&history);
    const double expected[] = {-92, -94, -95, -96};
    assert_int_equal(ratings.first[1], COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++) {
        assert_near(ratings.days[i].elo, expected[i], 0.5);
        assert_near(ratings.days[ratings.first[1] + i].elo, -expected[i], 0.5);
    }
    whole_history_free(&ratings);
}

/* Without drift all days are one, so each has the curvature of all: 1/4 for each of 2 + 6 draws. */
static void a_margin_follows_from_all_days_and_widens(void **state) {
    (void)state;
    const Encounter draws = {{0, 1}, {0, 0}, 2};
    History history = {
        2, 3, (Encounter[]){draws, draws, draws}, (int[]){0, 10, 500}, (DayRating[2]){0}, 0};
    WholeHistory ratings = whole_history_compute(&history);
    double variance = elo_per_unit * elo_per_unit / 2;
    for (int i = 0; i < 3; i++)
        assert_near(ratings.days[i].variance, variance, 0.01);
    assert_near(whole_history_margin(ratings.days[2], 600, 20), 1.96 * sqrt(variance + 2000), 0.01);
    whole_history_free(&ratings);
}

/* Two million games fix the gap, and only four draws the level: midway between the two starts. */
static void a_pool_of_many_games_finds_its_level(void **state) {
    (void)state;
    History history = {2,
                       1,
                       &(Encounter){{0, 1}, {1500000, 500000}, 0},
                       (int[]){0},
                       (DayRating[]){{.elo = 1000}, {.elo = 2400}},
                       10};
    WholeHistory ratings = whole_history_compute(&history);
    assert_near(ratings.days[0].elo - ratings.days[1].elo, 400 * log10(3), 0.01);
    assert_near((ratings.days[0].elo + ratings.days[1].elo) / 2, 1700, 0.01);
    whole_history_free(&ratings);
}

/* One win between equals moves each by about half his variance, which has grown while he was away.
 */
static void an_event_alone_starts_from_the_latest_ratings(void **state) {
    (void)state;
    DayRating latest[] = {{0, 1700, 100}, {0, 1234, 0}, {90, 1700, 100}};
    History event = {3, 1, &(Encounter){{2, 0}, {1, 0}, 0}, (int[]){100}, latest, 2};
    whole_history_update(&event, latest);
    assert_near(latest[0].elo, 1700 - 300 / elo_per_unit / 2, 0.01);
    assert_near(latest[1].elo, 1234, 0);
    assert_near(latest[2].elo, 1700 + 120 / elo_per_unit / 2, 0.01);
    assert_int_equal(latest[2].day, 100);
}

static double surprise(double lead, double games, double score) {
    return score - games / (1 + pow(10, -lead / 400));
}

static double elo_on(const WholeHistory *ratings, int player, int day) {
    int i = ratings->first[player];
    while (ratings->days[i].day != day)
        i++;
    return ratings->days[i].elo;
}

/* The definition, written out: of the log-likelihood, against one rating. */
static double slope_at(const History *history, const WholeHistory *ratings, int player, int node) {
    const DayRating *own = &ratings->days[node];
    double slope = 0;
    if (node == ratings->first[player])
        slope = surprise(own->elo - history->starts[player].elo, 2, 1);
    for (int other = node - 1; other <= node + 1; other += 2)
        if (other >= ratings->first[player] && other < ratings->first[player + 1])
            slope += (ratings->days[other].elo - own->elo) * elo_per_unit /
                     (history->drift * abs(ratings->days[other].day - own->day));
    for (int i = 0; i < history->encounter_count; i++)
        for (int side = 0; side < 2; side++) {
            const Encounter *games = &history->encounters[i];
            if (games->players[side] == player && history->days[i] == own->day)
                slope += surprise(own->elo - elo_on(ratings, games->players[1 - side], own->day),
                                  encounter_games(games), games->wins[side] + games->draws / 2.0);
        }
    return slope;
}

static void check_random_history(Random *lot) {
    enum { PLAYERS = 12, ENCOUNTERS = 40 };
    Encounter encounters[ENCOUNTERS];
    int days[ENCOUNTERS], count = 1 + random_below(lot, ENCOUNTERS);
    DayRating starts[PLAYERS];
    for (int i = 0; i < PLAYERS; i++)
        starts[i] = (DayRating){.elo = 1 + random_below(lot, random_below(lot, 8) ? 3000 : 9999)};
    for (int i = 0, day = -1000; i < count; i++) {
        int first = random_below(lot, PLAYERS), most = random_below(lot, 4) ? 3 : 10000;
        encounters[i] = (Encounter){{first, (first + 1 + random_below(lot, 2)) % PLAYERS},
                                    {1 + random_below(lot, most), random_below(lot, 2)},
                                    random_below(lot, 2)};
        days[i] = day += random_below(lot, 2) * random_below(lot, 400);
    }
    History history = {PLAYERS, count, encounters, days, starts, 1 + random_below(lot, 300)};
    WholeHistory ratings = whole_history_compute(&history);
    for (int player = 0; player < PLAYERS; player++)
        for (int node = ratings.first[player]; node < ratings.first[player + 1]; node++)
            assert_near(slope_at(&history, &ratings, player, node), 0, 1e-4);
    whole_history_free(&ratings);
}

static void lopsided_histories_end_at_the_top(void **state) {
    (void)state;
    for (int i = 0; i < 200; i++) {
        Random lot = random_for(1, i, 0, "history");
        check_random_history(&lot);
    }
}

static void days_and_dates_go_both_ways(void **state) {
    (void)state;
    assert_int_equal(date_day(19700101), 0);
    assert_int_equal(date_day(20000301), 11017);
    assert_int_equal(date_of_day(-25509), 19000228);
    for (int day = date_day(18000101); day <= date_day(29991231); day += 13) {
        Date date = date_of_day(day);
        assert_int_equal(date_make(date / 10000, date / 100 % 100, date % 100), date);
        assert_int_equal(date_day(date), day);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_example_comes_out),
        cmocka_unit_test(a_margin_follows_from_all_days_and_widens),
        cmocka_unit_test(a_pool_of_many_games_finds_its_level),
        cmocka_unit_test(an_event_alone_starts_from_the_latest_ratings),
        cmocka_unit_test(lopsided_histories_end_at_the_top),
        cmocka_unit_test(days_and_dates_go_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
