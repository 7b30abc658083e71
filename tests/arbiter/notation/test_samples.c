#include "play.h"

#include "arbiter/notation/actions.h"
#include "arbiter/notation/samples.h"

static const Game *replay(const char *actions) {
    Error error;
    Game *game = start((GameRules){.rule = RULE_RENJU, .size = 15, .opening = OPENING_BOOK});
    assert_true(actions_replay(game, actions, &error));
    return game;
}

#define BOOK "[[0,0,\"h8\",\"book\"],[1,0,\"i9\",\"book\"],[0,0,\"h9\",\"book\"],"
#define PLAYED BOOK "[1,0,\"h7\"],[0,0,\"g8\"],"

static void assert_csv(const Game *game, SampleStyle style, const char *expected) {
    Buffer out = {0};
    samples_write(game, &style, &out);
    assert_string_equal(buffer_text(&out), expected);
    buffer_free(&out);
}

/* The bytes are what c-gomoku-cli 0891174 wrote for a game that began so, and that Black won. */
static void bin_can_be_the_peers_to_the_byte(void **state) {
    (void)state;
    static const char peers[] = "\x0c\x78\x34\x27\xe7\x00\x08\x01\xe8\x00"
                                "\x12\x78\x3c\x06\xe7\x00\x08\x01\xe8\x00\xe6\x00";
    Buffer out = {0};
    SampleStyle style = {.layout = SAMPLES_BIN, .marks_white = true};
    assert_int_equal(samples_write(replay(PLAYED "[1,0,\"resign:\"]]"), &style, &out), 2);
    assert_int_equal(out.length, sizeof peers - 1);
    assert_memory_equal(out.data, peers, out.length);
    buffer_free(&out);
}

static void a_pass_and_the_deciding_score_end_the_samples(void **state) {
    (void)state;
    SampleStyle all = {.layout = SAMPLES_CSV};
    assert_csv(replay(PLAYED "[0,0,\"adjudicate:none\",\"arbiter\"]]"), all, "h8i9h9,h7,1\n");
    assert_csv(replay(BOOK "[1,0,\"h7\"],[0,0,\"pass\"],[1,0,\"a1\"],[0,0,\"resign:\"]]"), all,
               "h8i9h9,h7,2\n");
}

static bool keeps_every_second(void *asked) {
    return ++*(int *)asked % 2 == 0;
}

static void the_filter_is_asked_even_in_a_forfeited_game(void **state) {
    (void)state;
    int asked = 0;
    SampleStyle some = {.layout = SAMPLES_CSV, .keeps = keeps_every_second, .context = &asked};
    assert_csv(replay(PLAYED "[1,0,\"resign:\"]]"), some, "h8i9h9h7,g8,2\n");
    assert_csv(replay(PLAYED "[1,0,\"forfeit:time\"]]"), some, "");
    assert_int_equal(asked, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bin_can_be_the_peers_to_the_byte),
        cmocka_unit_test(a_pass_and_the_deciding_score_end_the_samples),
        cmocka_unit_test(the_filter_is_asked_even_in_a_forfeited_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
