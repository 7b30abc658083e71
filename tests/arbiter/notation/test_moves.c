/* Score sheets, with their swaps and offered fifths. */
#include "unit.h"

#include <stdlib.h>

#include "arbiter/notation/moves.h"
#include "arbiter/support/memory.h"

#define TEN "a1 a2 a3 a4 a5 a6 a7 b1 b2 b3"

static bool play(Game *game, Opening opening, const char *text, Error *error) {
    game_init(game, &(GameRules){.rule = RULE_RENJU, .size = 15, .opening = opening});
    return moves_play(game, text, error);
}

static void each_opening_reads_and_writes_back(void **state) {
    (void)state;
    static const struct {
        Opening opening;
        Seat black;
        const char *typed, *written;
    } sheets[] = {
        {OPENING_STANDARD, SEAT_OPENER, "1. H8, i9 2. pass j10", "h8 i9 pass j10"},
        {OPENING_SWAP, SEAT_SECOND, "h8 i9 j10 Swap k8", "h8 i9 j10 swap k8"},
        {OPENING_SWAP2, SEAT_OPENER, "h8 i9 j10 no swap k8", "h8 i9 j10 stay k8"},
        {OPENING_SWAP2, SEAT_SECOND, "h8 i9 j10 [k8, l9] đổi m3", "h8 i9 j10 (k8 l9) swap m3"},
        {OPENING_RIF, SEAT_OPENER, "h8 i9 j10 i8 (g7 i7) i7 a1", "h8 i9 j10 stay i8 (g7 i7) i7 a1"},
        {OPENING_YAMAGUCHI, SEAT_SECOND, "h8 i9 j10 swap i8 (g7 i7 h9) h9",
         "h8 i9 j10 swap i8 (g7 i7 h9) h9"},
        {OPENING_SOOSYRV_8, SEAT_OPENER, "h8 i9 j10 swap i8 swap (g7) g7",
         "h8 i9 j10 swap i8 swap (g7) g7"},
        {OPENING_TARAGUCHI_10, SEAT_OPENER, "h8 swap i9 j10 i8 g7 swap a1",
         "h8 swap i9 stay j10 stay i8 stay g7 swap a1"},
        {OPENING_TARAGUCHI_10, SEAT_OPENER, "h8 i9 j10 i8 stay (" TEN ") b2 c9",
         "h8 stay i9 stay j10 stay i8 (" TEN ") b2 c9"},
    };
    Game *game = mem_new(1, sizeof *game);
    for (int i = 0; i < 2 * COUNT_OF(sheets); i++) {
        Error error;
        Buffer text = {0};
        const char *written = sheets[i / 2].written;
        assert_true(
            play(game, sheets[i / 2].opening, i % 2 ? written : sheets[i / 2].typed, &error));
        moves_write(game, &text);
        assert_string_equal(text.data, written);
        assert_int_equal(game->black, sheets[i / 2].black);
        assert_int_equal(moves_tell_opening(written), i / 2 > 0);
        buffer_free(&text);
    }
    free(game);
}

static void a_mistake_is_named(void **state) {
    (void)state;
    static const struct {
        Opening opening;
        const char *text, *code;
    } sheets[] = {
        {OPENING_STANDARD, "h8 i9 j10 swap", "sheet-step-misplaced"},
        {OPENING_SWAP2, "h8 swap i9 j10", "sheet-step-misplaced"},
        {OPENING_SWAP2, "h8 i9 j10 swap swap", "sheet-step-misplaced"},
        {OPENING_SWAP2, "h8 i9 j10 (k8) swap", "move-refused"},
        {OPENING_RIF, "h8 i9 j10 swap i8 g7", "sheet-lacks-offers"},
        {OPENING_RIF, "h8 i9 j10 i8 (g7 i7 h9) g7", "sheet-offers-miscounted"},
        {OPENING_RIF, "h8 i9 j10 i8 (g7 i7", "sheet-bad-brackets"},
        {OPENING_RIF, "h8 i9 j10 i8 (g7 i7) a1", "move-refused"},
        {OPENING_SOOSYRV_8, "h8 i9 j10 i8 (" TEN ") a1", "sheet-offers-out-of-range"},
        {OPENING_TARAGUCHI_10, "h8 i9 j10 i8 (" TEN " b4) a1", "sheet-bad-brackets"},
        {OPENING_SWAP, "h8 i9 j10 what", "move-not-a-point"},
    };
    Game *game = mem_new(1, sizeof *game);
    for (int i = 0; i < COUNT_OF(sheets); i++) {
        Error error;
        assert_false(play(game, sheets[i].opening, sheets[i].text, &error));
        assert_string_equal(sentence_code(&error.sentence), sheets[i].code);
    }
    free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_opening_reads_and_writes_back),
        cmocka_unit_test(a_mistake_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
