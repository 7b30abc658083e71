#include "unit.h"

#include <stdlib.h>

#include "arbiter/notation/book_draw.h"
#include "arbiter/support/memory.h"

static Book book_of(int count) {
    return (Book){count, mem_new((size_t)count, sizeof(BookLine))};
}

static int line_in(const Book *book, BookPlan plan, int round, int game) {
    return (int)(book_draw(book, plan, round, game).line - book->lines);
}

static void expect_whole_passes(int count, BookPlan plan, int round) {
    Book book = book_of(count);
    int *uses = mem_new((size_t)count, sizeof *uses);
    for (int pair = 0; pair < 3 * count; pair++) {
        BookOpening first = book_draw(&book, plan, round, 2 * pair + 1);
        BookOpening second = book_draw(&book, plan, round, 2 * pair + 2);
        assert_true(first.line == second.line && first.symmetry == second.symmetry);
        assert_int_equal(uses[first.line - book.lines]++, pair / count);
    }
    free(uses);
    book_free(&book);
}

static void a_match_uses_every_line_before_any_repeats(void **state) {
    (void)state;
    static const int counts[] = {1, 2, 3, 6, 16, 17, 100, 4097};
    for (int i = 0; i < COUNT_OF(counts); i++)
        for (int round = 1; round <= 3; round++) {
            expect_whole_passes(counts[i], (BookPlan){BOOK_IN_FILE_ORDER, false, 7}, round);
            expect_whole_passes(counts[i], (BookPlan){BOOK_SHUFFLED, true, 7}, round);
        }
}

static void rounds_start_at_different_lines(void **state) {
    (void)state;
    Book book = book_of(10);
    for (int round = 1; round <= 10; round++)
        assert_int_equal(line_in(&book, (BookPlan){0}, round, 1), "0369258147"[round - 1] - '0');
    book_free(&book);
}

static void the_shuffle_follows_seed_round_and_pass(void **state) {
    (void)state;
    Book book = book_of(BOOK_MAX_LINES);
    BookPlan plan = {BOOK_SHUFFLED, false, 1};
    int line = line_in(&book, plan, 1, 1);
    assert_int_not_equal(line, line_in(&book, (BookPlan){BOOK_SHUFFLED, false, 2}, 1, 1));
    assert_int_not_equal(line, line_in(&book, plan, 2, 1));
    assert_int_not_equal(line, line_in(&book, plan, 1, 2 * BOOK_MAX_LINES + 1));
    book_free(&book);
}

static void lines_and_symmetries_are_drawn_evenly(void **state) {
    (void)state;
    enum { LINES = 5, SEEDS = 4000 };
    Book book = book_of(LINES);
    int lines[LINES] = {0}, symmetries[BOARD_SYMMETRIES] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        BookOpening opening = book_draw(&book, (BookPlan){BOOK_SHUFFLED, true, seed}, 1, 1);
        lines[opening.line - book.lines]++;
        symmetries[opening.symmetry]++;
    }
    for (int i = 0; i < LINES; i++)
        assert_in_range(lines[i], 700, 900);
    for (int i = 0; i < BOARD_SYMMETRIES; i++)
        assert_in_range(symmetries[i], 420, 580);
    book_free(&book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_uses_every_line_before_any_repeats),
        cmocka_unit_test(rounds_start_at_different_lines),
        cmocka_unit_test(the_shuffle_follows_seed_round_and_pass),
        cmocka_unit_test(lines_and_symmetries_are_drawn_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
