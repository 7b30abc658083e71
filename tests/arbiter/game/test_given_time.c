#include "play.h"

#include "arbiter/game/lag.h"
#include "arbiter/notation/actions.h"

static Game *timed(TimeControl time) {
    return start((GameRules){.size = 15, .time = {time, time}});
}

static Ruling give(Game *game, Seat seat, Millis time, Millis elapsed) {
    return game_act(
        game, &(Action){.kind = ACTION_ADD_TIME, .seat = seat, .number = time, .elapsed = elapsed});
}

static void added_time_stays_on_the_game_clock(void **state) {
    (void)state;
    Game *game = timed((TimeControl){.game_time = 1000});
    assert_int_equal(give(game, SEAT_SECOND, 500, 100), ACCEPTED);
    assert_int_equal(game_time_left(game), 900);
    place(game, "h8", 50);
    assert_int_equal(game->clocks[SEAT_OPENER].game_left, 850);
    assert_int_equal(game->times[0], 150);
    place(game, "h9", 200);
    assert_int_equal(clock_allowance(&game->clocks[SEAT_SECOND]), 1300);
}

static void added_time_lengthens_one_turn(void **state) {
    (void)state;
    for (Millis game_time = 0; game_time <= 5000; game_time += 5000) {
        Game *game = timed((TimeControl){.move_time = 1000, .game_time = game_time});
        give(game, SEAT_OPENER, 300, 900);
        give(game, SEAT_SECOND, 700, 0);
        assert_int_equal(game_time_left(game), 400);
        assert_false(game_call_time(game, 400, 0));
        place(game, "h8", 400);
        assert_int_equal(game->clocks[SEAT_OPENER].game_left, game_time ? 4000 : UNLIMITED_TIME);
        assert_int_equal(game_time_left(game), 1700);
        place(game, "h9", 0);
        assert_int_equal(game_time_left(game), 1000);
    }
}

static void added_time_is_bounded(void **state) {
    (void)state;
    Game *game = timed((TimeControl){0});
    assert_int_equal(give(game, SEAT_OPENER, 0, 0), REFUSED_NUMBER);
    assert_int_equal(give(game, SEAT_OPENER, GAME_MAX_ADDED_MS + 1, 0), REFUSED_NUMBER);
    for (int i = 0; i < GAME_MAX_TIME_ADDITIONS; i++)
        assert_int_equal(give(game, SEAT_OPENER, GAME_MAX_ADDED_MS, 0), ACCEPTED);
    assert_int_equal(give(game, SEAT_OPENER, 1, 0), REFUSED_NOT_NOW);
    assert_true(game_time_left(game) == UNLIMITED_TIME);
}

static void added_time_is_packed(void **state) {
    (void)state;
    static const char text[] = "[[0,40,\"add-time:30000\"]]";
    Game *game = timed((TimeControl){.move_time = 1000});
    Error error;
    assert_true(actions_replay(game, text, &error));
    assert_int_equal(game_time_left(game), 30960);
    Buffer packed = {0};
    actions_pack(game, &packed);
    assert_string_equal(packed.data, text);
    buffer_free(&packed);
}

static void the_gain_follows_the_length_of_the_game(void **state) {
    (void)state;
    assert_int_equal(lag_start((TimeControl){0}).gain, 1000);
    assert_int_equal(lag_start((TimeControl){.game_time = 60000}).gain, 390);
    assert_int_equal(lag_start((TimeControl){.game_time = 60000, .increment = 1000}).gain, 550);
    assert_int_equal(lag_start((TimeControl){.game_time = 600000}).gain, 1000);
    assert_int_equal(lag_start((TimeControl){.move_time = 1000}).gain, 310);
    assert_int_equal(lag_start((TimeControl){.move_time = 1000, .game_time = 60000}).gain, 310);
    assert_int_equal(lag_start((TimeControl){.move_time = 9000, .game_time = 60000}).gain, 390);
}

static void lag_comes_out_of_a_quota(void **state) {
    (void)state;
    Lag lag = lag_start((TimeControl){.game_time = 60000});
    assert_int_equal(lag_grace(&lag), 3 * 390);
    assert_int_equal(lag_forgive(&lag, 100), 100);
    assert_int_equal(lag_forgive(&lag, 9999), 4 * 390 - 100);
    assert_int_equal(lag_grace(&lag), 390);
    for (int i = 0; i < 20; i++)
        assert_int_equal(lag_forgive(&lag, -5), 0);
    assert_int_equal(lag_grace(&lag), 2000);
    assert_int_equal(lag_forgive(&lag, 9999), 7 * 390);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(added_time_stays_on_the_game_clock),
        cmocka_unit_test(added_time_lengthens_one_turn),
        cmocka_unit_test(added_time_is_bounded),
        cmocka_unit_test(added_time_is_packed),
        cmocka_unit_test(the_gain_follows_the_length_of_the_game),
        cmocka_unit_test(lag_comes_out_of_a_quota),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
