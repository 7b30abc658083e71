/* A book's duplicates, and its openings that are already won. */
#include "arbiter/notation/book_review.h"
#include "arbiter/support/buffer.h"
#include "unit.h"
#include "words/words.h"

static void assert_review(Rule rule, const char *text, const char *expected) {
    GameRules rules = {.rule = rule, .size = 15};
    Book book;
    assert_true(book_parse(&book, "b", text, &rules, &(Error){0}));
    Sentences notes = {0};
    book_review(&book, "b", &rules, &notes);
    Buffer said = {0};
    for (int i = 0; i < notes.count; i++)
        buffer_format(&said, "%s\n", words_english(&notes.items[i]).text);
    assert_string_equal(buffer_text(&said), expected);
    buffer_free(&said);
    sentences_free(&notes);
    book_free(&book);
}

#define BLACK_WINS "b:1: this opening is already won: Black wins by force\n"
#define WHITE_WINS "b:1: this opening is already won: White wins by force\n"

static void duplicates_are_found_in_any_order_and_turn(void **state) {
    (void)state;
    assert_review(RULE_FREESTYLE, "h8 i9 j8\n\nj8 i9 h8\nh8 g9 f8\ni9 h8 j8\n",
                  "b:3: this opening is a duplicate of line 1\n"
                  "b:4: this opening is a duplicate of line 1, turned or mirrored\n");
}

static void an_open_three_wins_only_with_the_move(void **state) {
    (void)state;
    assert_review(RULE_FREESTYLE, "h8 a1 i8 a5 j8 o3", BLACK_WINS);
    assert_review(RULE_FREESTYLE, "h8 a1 i8 a5 j8", "");
    assert_review(RULE_FREESTYLE, "a1 h8 a5 i8 o3 j8 o9", WHITE_WINS);
    assert_review(RULE_FREESTYLE, "h8 a1 i8 a5 j8 o3 k8", BLACK_WINS);
}

static void fours_in_a_series_win(void **state) {
    (void)state;
    assert_review(RULE_FREESTYLE, "e8 d8 f8 a1 g8 a15 h9 o1 h10 o15", BLACK_WINS);
    assert_review(RULE_FREESTYLE, "e8 d8 f8 a1 g8 a15", "");
}

static void the_rule_decides(void **state) {
    (void)state;
    const char *double_four = "e8 d8 f8 h4 g8 a15 h5 o1 h6 o15 h7 a1";
    assert_review(RULE_FREESTYLE, double_four, BLACK_WINS);
    assert_review(RULE_RENJU, double_four, "");
    assert_review(RULE_CARO, double_four, BLACK_WINS);
    const char *four_near_a_stone = "e8 c8 f8 a1 g8 a15 h8";
    assert_review(RULE_FREESTYLE, four_near_a_stone, BLACK_WINS);
    assert_review(RULE_CARO, four_near_a_stone, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(duplicates_are_found_in_any_order_and_turn),
        cmocka_unit_test(an_open_three_wins_only_with_the_move),
        cmocka_unit_test(fours_in_a_series_win),
        cmocka_unit_test(the_rule_decides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
