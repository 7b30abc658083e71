#include "play.h"

#include <string.h>

#include "arbiter/game/assist.h"

static void assert_turn(const Game *game, Turn expected) {
    Turn turn = game_turn(game);
    assert_int_equal(turn.seat, expected.seat);
    assert_int_equal(turn.in_opening, expected.in_opening);
    assert_int_equal(turn.stones, expected.stones);
    assert_int_equal(turn.restricted, expected.restricted);
    assert_int_equal(turn.may_choose, expected.may_choose);
}

static void check_pro(Opening opening, const char *too_near, const char *far_enough) {
    Game *game = start((GameRules){.size = 15, .opening = opening});
    assert_turn(game, (Turn){SEAT_OPENER, true, 1, true, false});
    assert_int_equal(place(game, "h9", 0), REFUSED_OUTSIDE_AREA);
    play(game, "h8");
    assert_turn(game, (Turn){SEAT_SECOND, true, 1, false, false});
    play(game, "a1");
    assert_turn(game, (Turn){SEAT_OPENER, true, 1, true, false});
    assert_int_equal(place(game, too_near, 0), REFUSED_OUTSIDE_AREA);
    play(game, far_enough);
    assert_turn(game, (Turn){SEAT_SECOND, false, 1, false, false});
}

static void pro_openings_restrict_stones_one_and_three(void **state) {
    (void)state;
    check_pro(OPENING_PRO, "j10", "k8");
    check_pro(OPENING_LONG_PRO, "e5", "h4");
    assert_int_equal(opening_min_size(OPENING_PRO), 6);
    assert_int_equal(opening_min_size(OPENING_LONG_PRO), 8);
}

static Game *after_three_stones(Opening opening) {
    Game *game = start((GameRules){.size = 15, .opening = opening});
    assert_turn(game, (Turn){SEAT_OPENER, true, 3, false, false});
    assert_int_equal(place(game, "h8 i9 j10", 0), ACCEPTED);
    return game;
}

static void check_choice(Game *game, Colour colour, Seat white) {
    assert_int_equal(choose(game, NO_COLOUR, 0), REFUSED_NOT_NOW);
    assert_int_equal(choose(game, colour, 0), ACCEPTED);
    assert_int_equal(game_colour_of(game, white), WHITE);
    assert_turn(game, (Turn){white, false, 1, false, false});
    assert_int_equal(choose(game, colour, 0), REFUSED_NOT_NOW);
}

static void swap_lets_the_second_player_choose(void **state) {
    (void)state;
    Game *game = after_three_stones(OPENING_SWAP);
    assert_turn(game, (Turn){SEAT_SECOND, true, 0, false, true});
    assert_int_equal(place(game, "a1 a2", 0), REFUSED_NOT_NOW);
    check_choice(game, BLACK, SEAT_OPENER);
    check_choice(after_three_stones(OPENING_SWAP), WHITE, SEAT_SECOND);
}

static void swap2_has_four_branches(void **state) {
    (void)state;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        check_choice(after_three_stones(OPENING_SWAP2), colour,
                     colour == WHITE ? SEAT_SECOND : SEAT_OPENER);
        Game *game = after_three_stones(OPENING_SWAP2);
        assert_turn(game, (Turn){SEAT_SECOND, true, 2, false, true});
        assert_int_equal(place(game, "a1 a2", 0), ACCEPTED);
        assert_int_equal(board_at(&game->board, at("a1")), WHITE);
        assert_turn(game, (Turn){SEAT_OPENER, true, 0, false, true});
        check_choice(game, colour, colour == WHITE ? SEAT_OPENER : SEAT_SECOND);
    }
}

static void a_refused_action_changes_nothing(void **state) {
    (void)state;
    static Game before;
    Game *game = after_three_stones(OPENING_SWAP2);
    memcpy(&before, game, sizeof before);
    assert_int_equal(place(game, "a1", 5), REFUSED_STONE_COUNT);
    assert_int_equal(place(game, "a1 a1", 5), REFUSED_TAKEN);
    assert_int_equal(place(game, "a1 h8", 5), REFUSED_TAKEN);
    assert_int_equal(place(game, "a1 p1", 5), REFUSED_OFF_BOARD);
    assert_int_equal(say(game, SEAT_OPENER, ACTION_CHOOSE), REFUSED_OUT_OF_TURN);
    assert_memory_equal(game, &before, sizeof before);
}

static void a_move_limit_may_fall_inside_an_opening(void **state) {
    (void)state;
    Game *game = start((GameRules){.size = 15, .opening = OPENING_SWAP2, .move_limit = 2});
    assert_int_equal(place(game, "h8 i9 j10", 0), ACCEPTED);
    assert_outcome(game, RESULT_DRAW, REASON_MOVE_LIMIT);
    assert_int_equal(game->board.stones, 2);
}

static Game *assisted(Opening opening, int size, int seed) {
    Game *game = start((GameRules){.size = size, .opening = opening});
    while (game_turn(game).in_opening) {
        Action action = assist_opening(game, random_for(1, seed, 0, "opening"));
        assert_int_equal(game_act(game, &action), ACCEPTED);
    }
    return game;
}

static void assistance_is_legal_on_every_board(void **state) {
    (void)state;
    for (Opening opening = OPENING_PRO; opening <= OPENING_SWAP2; opening++) {
        for (int i = 20 * opening_min_size(opening); i < 20 * (BOARD_MAX_SIZE + 1); i++) {
            const Game *game = assisted(opening, i / 20, i);
            assert_int_equal(game->move_count, 3);
            assert_true(game->assisted[SEAT_OPENER] && game->assisted[SEAT_SECOND]);
        }
    }
}

static void assistance_follows_the_lot(void **state) {
    (void)state;
    int swaps = 0;
    for (int seed = 0; seed < 200; seed++) {
        Point third = assisted(OPENING_SWAP2, 15, seed)->moves[2];
        const Game *again = assisted(OPENING_SWAP2, 15, seed);
        assert_true(point_equals(again->moves[2], third));
        swaps += again->black == SEAT_SECOND;
    }
    assert_in_range(swaps, 70, 130);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pro_openings_restrict_stones_one_and_three),
        cmocka_unit_test(swap_lets_the_second_player_choose),
        cmocka_unit_test(swap2_has_four_branches),
        cmocka_unit_test(a_refused_action_changes_nothing),
        cmocka_unit_test(a_move_limit_may_fall_inside_an_opening),
        cmocka_unit_test(assistance_is_legal_on_every_board),
        cmocka_unit_test(assistance_follows_the_lot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
