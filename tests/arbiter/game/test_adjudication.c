#include "play.h"

#include "arbiter/game/adjudication.h"
#include "arbiter/notation/actions.h"
#include "arbiter/support/memory.h"

enum { NONE = SCORE_WIN + 1, MOVES = 8 };

static const GameRules board = {.size = 15};

static Game *play_scored(const Adjudication *rules, const int scores[MOVES]) {
    Game *game = start(board);
    for (int i = 0; i < MOVES && !game_is_over(game); i++) {
        Action ending,
            move = {.seat = game_turn(game).seat, .count = 1, .points = {point_at(i, 0)}};
        if (scores[i] != NONE)
            move.evaluation = (Evaluation){true, 9, (int16_t)scores[i]};
        assert_int_equal(game_act(game, &move), ACCEPTED);
        if (adjudication_is_due(rules, game, &ending))
            assert_int_equal(game_act(game, &ending), ACCEPTED);
    }
    return game;
}

static void scores_end_a_game_at_the_right_move(void **state) {
    (void)state;
    const Adjudication off = {0}, agreed = {2, 500, true, 0, 0}, alone = {2, 500, false, 0, 0};
    const Adjudication level = {.draw_moves = 2, .draw_score = 10};
    const struct {
        Adjudication rules;
        int scores[MOVES];
        int moves;
        Result result;
    } cases[] = {
        {off, {0}, 8, RESULT_OPEN},
        {agreed, {500, -500, 500, -500}, 4, RESULT_BLACK_WINS},
        {agreed, {-500, 500, -500, 500}, 4, RESULT_WHITE_WINS},
        {agreed, {499, -500, 500, -500, 500}, 5, RESULT_BLACK_WINS},
        {agreed, {0, -900, 0, -900, 0, -900, 0, -900}, 8, RESULT_OPEN},
        {alone, {0, -500, NONE, -500}, 4, RESULT_BLACK_WINS},
        {alone, {-500, 0, -499, 0, -500, 0, -500}, 7, RESULT_WHITE_WINS},
        {alone, {-500, 0, NONE, 0, -500, 0, 0, 0}, 8, RESULT_OPEN},
        {level, {10, -10, 0, 0}, 4, RESULT_DRAW},
        {level, {0, 0, 11, 0, 0, 0, 0}, 7, RESULT_DRAW},
        {level, {0, NONE, 0, NONE, 0, NONE, 0, NONE}, 8, RESULT_OPEN},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Game *game = play_scored(&cases[i].rules, cases[i].scores);
        assert_int_equal(game->move_count, cases[i].moves);
        assert_outcome(game, cases[i].result, cases[i].result ? REASON_ADJUDICATION : REASON_OPEN);
    }
}

static void the_ending_replays_without_the_settings(void **state) {
    (void)state;
    Buffer packed = {0};
    actions_pack(play_scored(&(Adjudication){1, 500, false, 0, 0}, (int[MOVES]){NONE, -500}),
                 &packed);
    assert_string_equal(packed.data, "[[0,0,\"a1\"],[1,0,\"b1\",null,-500,9],"
                                     "[0,0,\"adjudicate:black\",\"arbiter\"]]");
    Error error;
    Game *game = start(board);
    assert_true(actions_replay(game, packed.data, &error));
    assert_outcome(game, RESULT_BLACK_WINS, REASON_ADJUDICATION);
    assert_int_equal(game->evaluations[1].score, -500);
    assert_false(actions_replay(start(board), "[[0,0,\"adjudicate:black\"]]", &error));
    assert_false(actions_replay(start(board), "[[0,0,\"a1\",null,30001,1]]", &error));
    buffer_free(&packed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_end_a_game_at_the_right_move),
        cmocka_unit_test(the_ending_replays_without_the_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
