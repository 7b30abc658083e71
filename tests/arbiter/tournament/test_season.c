#include "arbiter/tournament/season.h"

#include "arbiter/support/memory.h"
#include "play.h"

static void expect_row(const SeasonRow *row, int player, int rank, double points, int64_t stake) {
    assert_int_equal(row->player, player);
    assert_int_equal(row->rank, rank);
    assert_true(row->points == points);
    assert_int_equal(row->stake, stake);
}

static void a_shared_rank_shares_its_bonuses_and_the_disqualified_get_none(void **state) {
    (void)state;
    const SeasonEntry entries[] = {{.player = 0, .rank = 2, .points = 1},
                                   {.player = 1, .rank = 1, .points = 2},
                                   {.player = 2, .rank = 2, .points = 1},
                                   {.player = 3, .rank = 4, .is_disqualified = true}};
    SeasonTable table =
        season_table_compute(&(SeasonScoring){4, {9, 5, 2, 1}, 0}, entries, COUNT_OF(entries));
    expect_row(&table.rows[0], 1, 1, 11, 0);
    expect_row(&table.rows[1], 0, 2, 4.5, 0);
    expect_row(&table.rows[2], 2, 2, 4.5, 0);
    expect_row(&table.rows[3], 3, 4, 0, 0);
    season_table_free(&table);
}

static void the_best_are_chosen_with_their_bonus_and_all_stakes_count(void **state) {
    (void)state;
    const SeasonEntry entries[] = {{.player = 0, .event = 0, .rank = 2, .points = 5, .stake = -3},
                                   {.player = 1, .event = 0, .rank = 1, .points = 6, .stake = 3},
                                   {.player = 0, .event = 1, .rank = 1, .points = 2, .stake = 1}};
    SeasonTable table =
        season_table_compute(&(SeasonScoring){1, {4}, 1}, entries, COUNT_OF(entries));
    expect_row(&table.rows[1], 0, 2, 6, -2);
    assert_int_equal(table.rows[1].events, 2);
    assert_true(!table.rows[1].results[0].counts && table.rows[1].results[1].counts);
    season_table_free(&table);
}

static void finalists_are_placed_first_even_from_a_low_rank(void **state) {
    (void)state;
    const SeasonEntry entries[] = {{.player = 0, .rank = 1, .points = 3},
                                   {.player = 1, .rank = 2, .points = 2},
                                   {.player = 2, .rank = 3, .points = 1},
                                   {.player = 0, .stage = 1, .rank = 2},
                                   {.player = 2, .stage = 1, .rank = 1, .points = 1}};
    SeasonTable table =
        season_table_compute(&(SeasonScoring){3, {30, 20, 10}, 0}, entries, COUNT_OF(entries));
    expect_row(&table.rows[0], 2, 1, 32, 0);
    expect_row(&table.rows[1], 0, 2, 23, 0);
    expect_row(&table.rows[2], 1, 3, 12, 0);
    assert_int_equal(table.rows[0].events, 1);
    season_table_free(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_rank_shares_its_bonuses_and_the_disqualified_get_none),
        cmocka_unit_test(the_best_are_chosen_with_their_bonus_and_all_stakes_count),
        cmocka_unit_test(finalists_are_placed_first_even_from_a_low_rank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
