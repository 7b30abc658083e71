#include "play.h"

static Game *timed(Opening opening, TimeControl control) {
    return start((GameRules){.size = 15, .opening = opening, .time = {control, control}});
}

static void no_control_never_runs_out(void **state) {
    (void)state;
    Game *game = timed(OPENING_STANDARD, (TimeControl){.increment = 5});
    play(game, "h8 h9");
    assert_int_equal(game_time_left(game), UNLIMITED_TIME);
    assert_false(game_call_time(game, INT64_MAX, 100));
}

static void the_tighter_bound_holds_and_forgiven_lateness_is_free(void **state) {
    (void)state;
    Clock clock = clock_start((TimeControl){.move_time = 600, .game_time = 1000, .increment = 50});
    assert_int_equal(clock_allowance(&clock), 600);
    clock_charge(&clock, 680);
    assert_int_equal(clock_allowance(&clock), 450);
    clock_charge(&clock, 500);
    assert_int_equal(clock_allowance(&clock), 50);
}

static void the_flag_falls_after_the_grace(void **state) {
    (void)state;
    Game *game = timed(OPENING_STANDARD, (TimeControl){.move_time = 1000});
    assert_int_equal(place(game, "h8", 900), ACCEPTED);
    assert_false(game_call_time(game, 1100, 100));
    assert_true(game_call_time(game, 1101, 100));
    assert_outcome(game, RESULT_BLACK_WINS, REASON_TIME);
    assert_false(game_call_time(game, 5000, 0));
}

static void taking_white_and_moving_is_one_turn(void **state) {
    (void)state;
    Game *game = timed(OPENING_SWAP2, (TimeControl){.game_time = 1000, .increment = 10});
    place(game, "h8 i9 j10", 100);
    choose(game, WHITE, 300);
    assert_int_equal(game_time_left(game), 700);
    place(game, "a1", 20);
    assert_int_equal(game->clocks[SEAT_OPENER].game_left, 910);
    assert_int_equal(game->clocks[SEAT_SECOND].game_left, 690);
    assert_memory_equal(game->times, ((Millis[]){100, 0, 0, 320}), 4 * sizeof(Millis));
}

static void a_clock_stays_with_its_player_through_a_swap(void **state) {
    (void)state;
    Game *game = timed(OPENING_SWAP2, (TimeControl){.game_time = 1000, .increment = 10});
    place(game, "h8 i9 j10", 100);
    choose(game, BLACK, 300);
    assert_int_equal(game_time_left(game), 910);
    assert_int_equal(game->clocks[SEAT_SECOND].game_left, 710);
    assert_true(game_call_time(game, 911, 0));
    assert_outcome(game, RESULT_BLACK_WINS, REASON_TIME);
}

static void an_offer_does_not_restart_the_turn(void **state) {
    (void)state;
    Game *game = timed(OPENING_STANDARD, (TimeControl){.move_time = 1000});
    game_act(game, &(Action){.kind = ACTION_OFFER_DRAW, .seat = SEAT_SECOND, .elapsed = 400});
    assert_int_equal(game_time_left(game), 600);
    place(game, "h8", 100);
    assert_int_equal(game->times[0], 500);
    assert_int_equal(game_time_left(game), 1000);
}

static void the_arbiter_and_the_book_cost_and_earn_nothing(void **state) {
    (void)state;
    for (Author author = BY_ARBITER; author <= BY_BOOK; author++) {
        Game *game = timed(OPENING_BOOK, (TimeControl){.game_time = 1000, .increment = 10});
        Action action = {.kind = ACTION_PLACE, .author = author, .elapsed = 70, .count = 1};
        assert_int_equal(game_act(game, &action), ACCEPTED);
        assert_int_equal(game->clocks[SEAT_OPENER].game_left, 1000);
        assert_int_equal(game->assisted[SEAT_OPENER], author == BY_ARBITER);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_control_never_runs_out),
        cmocka_unit_test(the_tighter_bound_holds_and_forgiven_lateness_is_free),
        cmocka_unit_test(the_flag_falls_after_the_grace),
        cmocka_unit_test(taking_white_and_moving_is_one_turn),
        cmocka_unit_test(a_clock_stays_with_its_player_through_a_swap),
        cmocka_unit_test(an_offer_does_not_restart_the_turn),
        cmocka_unit_test(the_arbiter_and_the_book_cost_and_earn_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
