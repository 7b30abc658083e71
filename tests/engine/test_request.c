/* What an engine is asked, and what its answers mean at each step of a game. */
#include <string.h>

#include "arbiter/notation/actions.h"
#include "engine/protocol/answer.h"
#include "engine/protocol/request.h"
#include "unit.h"

#define THREE_STONES "[[0,0,\"a1 b2 c4\"]]"

static Game game;
static Buffer said;

static void set_up(Opening opening, const char *actions) {
    game_init(&game, &(GameRules){.rule = RULE_RENJU, .size = 15, .opening = opening});
    assert_true(actions_replay(&game, actions, &(Error){0}));
}

static void assert_said(const char *expected) {
    assert_string_equal(buffer_text(&said), expected);
    buffer_free(&said);
}

static void a_move_is_asked_by_what_the_engine_knows(void **state) {
    (void)state;
    set_up(OPENING_STANDARD, "[]");
    request_move(&said, &game, 0);
    assert_said("BEGIN\n");
    set_up(OPENING_STANDARD, "[[0,0,\"a1\"],[1,0,\"b3\"]]");
    request_move(&said, &game, 1);
    assert_said("TURN 1,2\n");
    request_move(&said, &game, -1);
    assert_said("BOARD\n0,0,1\n1,2,2\nDONE\n");
    set_up(OPENING_STANDARD, "[[0,0,\"a1\"],[1,0,\"pass\"]]");
    request_move(&said, &game, 1);
    assert_said("BOARD\n0,0,1\nDONE\n");
}

static void swap2_is_asked_in_the_engines_dialect(void **state) {
    (void)state;
    set_up(OPENING_SWAP2, THREE_STONES);
    request_opening(&said, &game, SWAP2_PLAIN);
    assert_said("SWAP2BOARD\n0,0\n1,1\n2,3\nDONE\n");
    request_opening(&said, &game, SWAP2_OWNERS);
    assert_said("SWAP2BOARD\n0,0,2\n1,1,1\n2,3,2\nDONE\n");
    assert_true(answer_is_possible(&game, SWAP2_PLAIN, false));
    assert_false(answer_is_possible(&game, SWAP2_ASSISTED, false));
    set_up(OPENING_PRO, "[]");
    assert_false(answer_is_possible(&game, SWAP2_PLAIN, false));
    assert_false(answer_is_possible(&game, SWAP2_PLAIN, true));
    set_up(OPENING_RIF, "[[0,0,\"h8 h9 h10\"]]");
    assert_false(answer_is_possible(&game, SWAP2_PLAIN, true));
    set_up(OPENING_RIF, "[[0,0,\"h8 h9 h10\"],[1,0,\"choose:white\"]]");
    assert_true(answer_is_possible(&game, SWAP2_ASSISTED, true));
    assert_false(answer_is_possible(&game, SWAP2_PLAIN, false));
}

static void terms_fit_in_32_bits_and_give_a_turn_time(void **state) {
    (void)state;
    set_up(OPENING_STANDARD, "[]");
    game.rules.time[SEAT_SECOND].game_time = 5000;
    Engine engine = {.settings = &(EngineConfig){.info = {1, &(Pair){"threads", "1"}}}};
    request_terms(&said, &engine, &game, SEAT_SECOND, GAME_TYPE_TOURNAMENT);
    assert_said("INFO timeout_turn 5000\nINFO timeout_match 5000\n"
                "INFO game_type 2\nINFO rule 4\nINFO threads 1\n");
    request_time_left(&said, UNLIMITED_TIME);
    assert_said("INFO time_left 2147483647\n");
}

static void assert_means(Opening opening, const char *line, const char *expected) {
    set_up(opening, THREE_STONES);
    Reply reply = reply_parse((Line){line, strlen(line), false});
    Action actions[2];
    for (int i = 0, count = answer_actions(&game, &reply, actions); i < count; i++) {
        actions[i].seat = SEAT_SECOND;
        assert_int_equal(game_act(&game, &actions[i]), ACCEPTED);
    }
    actions_pack(&game, &said);
    assert_string_equal(said.data + strlen(THREE_STONES), expected);
    buffer_free(&said);
}

static void answers_to_three_stones_become_actions(void **state) {
    (void)state;
    assert_means(OPENING_SWAP2, "SWAP", "[1,0,\"choose:black\"]]");
    assert_means(OPENING_SWAP2, "7,7", "[1,0,\"choose:white\"],[1,0,\"h8\"]]");
    assert_means(OPENING_SWAP2, "7,7 8,8", "[1,0,\"h8 i9\"]]");
    assert_means(OPENING_SWAP, "7,7 8,8", "[1,0,\"choose:white\"],[1,0,\"h8\"]]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_is_asked_by_what_the_engine_knows),
        cmocka_unit_test(swap2_is_asked_in_the_engines_dialect),
        cmocka_unit_test(terms_fit_in_32_bits_and_give_a_turn_time),
        cmocka_unit_test(answers_to_three_stones_become_actions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
