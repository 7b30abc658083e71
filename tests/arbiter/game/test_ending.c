#include "play.h"

#define FULL_BOARD "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5"

static void a_full_board_is_a_draw(void **state) {
    (void)state;
    Game *game = start((GameRules){.size = 5});
    play(game, FULL_BOARD);
    assert_outcome(game, RESULT_DRAW, REASON_FULL_BOARD);
    assert_int_equal(say(game, SEAT_OPENER, ACTION_RESIGN), REFUSED_GAME_OVER);
}

static void the_last_stone_of_a_move_limit_may_win(void **state) {
    (void)state;
    Game *game = start((GameRules){.size = 15, .move_limit = 9});
    play(game, "a1 a2 b1 b2 c1 c2 d1 d2 e1");
    assert_outcome(game, RESULT_BLACK_WINS, REASON_FIVE);
    play(start(game->rules), "a1 a2 b1 b2 c1 c2 d1 d2 f1");
    assert_outcome(game, RESULT_DRAW, REASON_MOVE_LIMIT);
}

static void an_offer_stands_until_the_opponent_answers_or_moves(void **state) {
    (void)state;
    Game *game = start((GameRules){.size = 15});
    assert_int_equal(say(game, SEAT_OPENER, ACTION_OFFER_DRAW), ACCEPTED);
    assert_int_equal(say(game, SEAT_OPENER, ACTION_OFFER_DRAW), REFUSED_NOT_NOW);
    assert_int_equal(say(game, SEAT_OPENER, ACTION_ACCEPT_DRAW), REFUSED_NOT_NOW);
    play(game, "h8 h9");
    assert_int_equal(say(game, SEAT_SECOND, ACTION_ACCEPT_DRAW), REFUSED_NOT_NOW);
    say(game, SEAT_OPENER, ACTION_OFFER_DRAW);
    play(game, "h10");
    assert_int_equal(say(game, SEAT_SECOND, ACTION_ACCEPT_DRAW), ACCEPTED);
    assert_outcome(game, RESULT_DRAW, REASON_AGREEMENT);
}

static void crossing_offers_agree(void **state) {
    (void)state;
    Game *game = start((GameRules){.size = 15});
    say(game, SEAT_SECOND, ACTION_OFFER_DRAW);
    say(game, SEAT_OPENER, ACTION_OFFER_DRAW);
    assert_outcome(game, RESULT_DRAW, REASON_AGREEMENT);
}

static void offers_run_out_and_the_game_can_still_end(void **state) {
    (void)state;
    Game *game = start((GameRules){.size = 15});
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++)
        while (say(game, seat, ACTION_OFFER_DRAW) == ACCEPTED)
            assert_int_equal(say(game, seat_opposite(seat), ACTION_DECLINE_DRAW), ACCEPTED);
    assert_int_equal(game->action_count, 4 * GAME_MAX_DRAW_OFFERS);
    assert_int_equal(say(game, SEAT_SECOND, ACTION_RESIGN), ACCEPTED);
    assert_outcome(game, RESULT_BLACK_WINS, REASON_RESIGNATION);
}

static void before_colours_are_chosen_the_opener_forfeits_as_black(void **state) {
    (void)state;
    Game *game = start((GameRules){.size = 15, .opening = OPENING_SWAP2});
    place(game, "h8 i9 j10", 0);
    assert_int_equal(game_act(game, &(Action){.kind = ACTION_FORFEIT, .reason = REASON_FIVE}),
                     REFUSED_NOT_NOW);
    game_act(game, &(Action){.kind = ACTION_FORFEIT, .reason = REASON_CRASH});
    assert_outcome(game, RESULT_WHITE_WINS, REASON_CRASH);
}

static void passes_are_for_renju_after_the_opening(void **state) {
    (void)state;
    assert_int_equal(pass(start((GameRules){.size = 15})), REFUSED_NOT_NOW);
    Game *game = start((GameRules){.rule = RULE_RENJU, .size = 15, .opening = OPENING_PRO});
    assert_int_equal(pass(game), REFUSED_NOT_NOW);
    play(game, "h8 h9 a1");
    assert_int_equal(pass(game), ACCEPTED);
    play(game, "b1");
    assert_int_equal(board_at(&game->board, at("b1")), BLACK);
    assert_int_equal(pass(game), ACCEPTED);
    assert_int_equal(pass(game), ACCEPTED);
    assert_outcome(game, RESULT_DRAW, REASON_PASSES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_board_is_a_draw),
        cmocka_unit_test(the_last_stone_of_a_move_limit_may_win),
        cmocka_unit_test(an_offer_stands_until_the_opponent_answers_or_moves),
        cmocka_unit_test(crossing_offers_agree),
        cmocka_unit_test(offers_run_out_and_the_game_can_still_end),
        cmocka_unit_test(before_colours_are_chosen_the_opener_forfeits_as_black),
        cmocka_unit_test(passes_are_for_renju_after_the_opening),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
