#include "unit.h"

#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "arbiter/tournament/match.h"

static void the_opener_alternates(void **state) {
    (void)state;
    assert_int_equal(match_side_at(1, SEAT_OPENER), 0);
    assert_int_equal(match_side_at(2, SEAT_OPENER), 1);
    assert_int_equal(match_side_at(2, SEAT_SECOND), 0);
    assert_int_equal(match_side_at(9, SEAT_OPENER), 0);
}

static void scores_decide_matches(void **state) {
    (void)state;
    static const struct {
        MatchRules rules;
        Score score;
        int certain, possible, winner;
    } cases[] = {
        {{9, 0, DRAWS_HALF}, {{0, 0}, 0, 0}, 5, 9, NO_SIDE},
        {{9, 0, DRAWS_HALF}, {{5, 0}, 0, 0}, 0, 0, 0},
        {{9, 0, DRAWS_HALF}, {{4, 0}, 1, 0}, 1, 4, NO_SIDE},
        {{9, 0, DRAWS_HALF}, {{0, 3}, 4, 0}, 0, 0, 1},
        {{9, 0, DRAWS_HALF}, {{4, 4}, 1, 0}, 0, 0, NO_SIDE},
        {{9, 0, DRAWS_HALF}, {{2, 1}, 0, 6}, 0, 0, 0},
        {{4, 0, DRAWS_HALF}, {{2, 0}, 0, 0}, 1, 2, NO_SIDE},
        {{4, 0, DRAWS_HALF}, {{2, 0}, 1, 0}, 0, 0, 0},
        {{9, 0, DRAWS_REPLAY}, {{3, 0}, 6, 0}, 2, 9, NO_SIDE},
        {{9, 0, DRAWS_REPLAY}, {{4, 5}, 3, 0}, 0, 0, 1},
        {{9, 0, DRAWS_REPLAY}, {{1, 0}, 17, 0}, 0, 0, 0},
        {{9, 0, DRAWS_REPLAY}, {{1, 1}, 15, 1}, 0, 0, NO_SIDE},
        {{4, 0, DRAWS_REPLAY}, {{2, 2}, 1, 0}, 0, 0, NO_SIDE},
        {{9, 10, DRAWS_HALF}, {{8, 0}, 0, 0}, 2, 2, NO_SIDE},
        {{9, 10, DRAWS_REPLAY}, {{0, 1}, 9, 0}, 0, 0, 1},
        {{9, 10000000, DRAWS_HALF}, {{9999999, 0}, 0, 0}, 1, 1, NO_SIDE},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Match match = {.entries = {0, 1}, .rules = cases[i].rules, .score = cases[i].score};
        assert_int_equal(match_games_certain(&match), cases[i].certain);
        assert_int_equal(match_games_possible(&match), cases[i].possible);
        assert_int_equal(match_winner(&match), cases[i].winner);
    }
}

static void a_draw_counts_by_the_policy(void **state) {
    (void)state;
    Match match = {.rules.draws = DRAWS_HALF};
    score_add(&match.score, RESULT_WHITE_WINS, 1);
    score_add(&match.score, RESULT_DRAW, 0);
    score_add(&match.score, RESULT_BOTH_LOSE, 0);
    assert_true(match_points(&match, 0) == 1.5 && match_points(&match, 1) == 0.5);
    match.rules.draws = DRAWS_REPLAY;
    assert_true(match_points(&match, 0) == 1 && match_points(&match, 1) == 0);
}

enum { MOST_GAMES = 24 };

/* Starts every game that may start, and finishes any one of those under way. Returns the count. */
static int play_at_once(Match *match, const Result *results, Random *random) {
    int under_way[MOST_GAMES];
    int running = 0;
    int started = 0;
    while (!match_is_over(match)) {
        while (running < match_games_certain(match))
            under_way[running++] = started++;
        if (running == 0)
            break;
        int finished = random_below(random, running);
        score_add(&match->score, results[under_way[finished]], 0);
        under_way[finished] = under_way[--running];
    }
    assert_int_equal(running, 0);
    return started;
}

static void no_game_is_held_past_the_deciding_one(void **state) {
    (void)state;
    for (int seed = 0; seed < 20000; seed++) {
        Random random = random_for(1, seed, 0, "match");
        Result results[MOST_GAMES];
        for (int i = 0; i < MOST_GAMES; i++)
            results[i] = (Result)(RESULT_BLACK_WINS + random_below(&random, 2 + seed % 3));
        Match in_order = {.entries = {0, 1},
                          .rules.best_of = 1 + random_below(&random, MOST_GAMES / 2)};
        in_order.rules.draws = (DrawPolicy)(seed % 2);
        Match at_once = in_order;
        int deciding = 0;
        while (!match_is_over(&in_order))
            score_add(&in_order.score, results[deciding++], 0);
        assert_int_equal(play_at_once(&at_once, results, &random), deciding);
        assert_memory_equal(&at_once.score, &in_order.score, sizeof(Score));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_opener_alternates),
        cmocka_unit_test(scores_decide_matches),
        cmocka_unit_test(a_draw_counts_by_the_policy),
        cmocka_unit_test(no_game_is_held_past_the_deciding_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
