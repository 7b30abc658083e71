#include "unit.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/rating/elo.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/standings.h"

static Tournament entered(int players) {
    Tournament tournament = {.rules = {.match.best_of = 3, .points = {1, 0.5, 0}, .stake = 7}};
    for (int i = 0; i < players; i++)
        tournament_add_entry(&tournament, (char[]){(char)('a' + i), '\0'});
    return tournament;
}

static void add_result(Tournament *tournament, int first, int second, Score score) {
    tournament_add_match(tournament, 1, first, second)->score = score;
}

/* `expected` is a rank and a name for each row. Frees the tournament. */
static void assert_order(Tournament *tournament, const char *expected) {
    Standing *rows = standings_compute(tournament);
    for (int i = 0; i < tournament->entry_count; i++, expected += 3) {
        assert_int_equal(rows[i].rank, expected[0] - '0');
        assert_int_equal(rows[i].entry, expected[1] - 'a');
    }
    free(rows);
    tournament_free(tournament);
}

static void a_match_is_paired_once_for_two_players(void **state) {
    (void)state;
    Error error;
    Tournament tournament = entered(1);
    assert_true(format_pair(&tournament, &error) && format_lacks_entries(&tournament));
    assert_int_equal(tournament.match_count, 0);
    tournament_add_entry(&tournament, "b");
    assert_false(format_is_finished(&tournament));
    assert_true(format_pair(&tournament, &error) && format_pair(&tournament, &error));
    assert_int_equal(tournament.match_count, 1);
    assert_false(format_is_finished(&tournament));
    tournament.matches[0].score.wins[tournament_find_entry(&tournament, "b")] = 2;
    assert_true(format_is_finished(&tournament));
    assert_order(&tournament, "1b 2a ");
}

static void direct_comes_before_berger(void **state) {
    (void)state;
    Tournament tournament = entered(5);
    add_result(&tournament, 1, 0, (Score){.wins = {2, 1}});
    add_result(&tournament, 0, 2, (Score){.wins = {2, 0}});
    add_result(&tournament, 2, 3, (Score){.wins = {2, 0}});
    add_result(&tournament, 2, 4, (Score){.wins = {2, 0}});
    assert_order(&tournament, "1c 2b 3a 4d 4e ");
}

static void berger_comes_before_game_points(void **state) {
    (void)state;
    Tournament tournament = entered(5);
    add_result(&tournament, 0, 2, (Score){.wins = {2, 0}});
    add_result(&tournament, 1, 3, (Score){.wins = {2, 0}});
    add_result(&tournament, 3, 4, (Score){.draws = 3});
    add_result(&tournament, 0, 2, (Score){.wins = {1, 0}});
    assert_order(&tournament, "1b 2a 3d 3e 5c ");
}

static void game_points_split_the_rest(void **state) {
    (void)state;
    Tournament tournament = entered(4);
    add_result(&tournament, 0, 2, (Score){.wins = {2, 0}});
    add_result(&tournament, 1, 3, (Score){.wins = {2, 1}});
    assert_order(&tournament, "1a 1b 3d 4c ");
}

static void a_double_forfeit_is_a_loss_that_scores_nothing(void **state) {
    (void)state;
    Tournament tournament = entered(2);
    add_result(&tournament, 0, 1, (Score){.double_forfeits = 3});
    Standing *rows = standings_compute(&tournament);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(rows[i].losses, 3);
        assert_true(rows[i].points == 0 && rows[i].game_points == 0 && rows[i].stake == 0);
        assert_false(rows[i].rated);
    }
    free(rows);
    tournament_free(&tournament);
}

static void stakes_follow_wins_and_sum_to_zero(void **state) {
    (void)state;
    for (int seed = 0; seed < 100; seed++) {
        Random random = random_for(1, seed, 0, "stakes");
        Tournament tournament = entered(6);
        tournament.rules.stake = 1000000000;
        for (int i = 0; i < 12; i++) {
            Match *match =
                tournament_add_match(&tournament, 1, i % 6, (i + 1 + random_below(&random, 5)) % 6);
            for (int game = 0; game < 20; game++)
                score_add(&match->score, (Result)(RESULT_BLACK_WINS + random_below(&random, 3)),
                          game % 2);
        }
        Standing *rows = standings_compute(&tournament);
        int64_t sum = 0;
        for (int i = 0; i < 6; i++) {
            assert_int_equal(rows[i].stake, INT64_C(1000000000) * (rows[i].wins - rows[i].losses));
            sum += rows[i].stake;
        }
        assert_int_equal(sum, 0);
        free(rows);
        tournament_free(&tournament);
    }
}

static void each_connected_group_is_rated_around_1600(void **state) {
    (void)state;
    const Encounter encounters[] = {{{0, 1}, {1, 0}, 0}, {{2, 3}, {0, 0}, 4}, {{1, 2}, {0, 0}, 0}};
    Rating *ratings = elo_compute(5, encounters, COUNT_OF(encounters));
    const long expected[] = {1635, 1565, 1600, 1600};
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(lround(ratings[i].elo), expected[i]);
    assert_false(ratings[4].rated);
    free(ratings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_is_paired_once_for_two_players),
        cmocka_unit_test(direct_comes_before_berger),
        cmocka_unit_test(berger_comes_before_game_points),
        cmocka_unit_test(game_points_split_the_rest),
        cmocka_unit_test(a_double_forfeit_is_a_loss_that_scores_nothing),
        cmocka_unit_test(stakes_follow_wins_and_sum_to_zero),
        cmocka_unit_test(each_connected_group_is_rated_around_1600),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
