#include "swiss_event.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/trf/trf.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "arbiter/tournament/standings.h"

static Standing row_of(const Tournament *tournament, int entry) {
    Standing *rows = standings_compute(tournament), row = {0};
    for (int i = 0; i < tournament->entry_count; i++)
        if (rows[i].entry == entry)
            row = rows[i];
    free(rows);
    return row;
}

static void beats(Tournament *tournament, int round, int winner, int loser) {
    tournament_add_match(tournament, round, winner, loser)->score.wins[0] = 1;
}

static void the_fide_exercise_gives_its_reference_values(void **state) {
    (void)state;
    static const Criterion columns[] = {CRITERION_BUCHHOLZ, CRITERION_BUCHHOLZ_CUT1,
                                        CRITERION_BERGER};
    char *text = event_data("tiebreak-16.trf"), *table = event_data("tiebreak-16.expected.tsv");
    TrfDetails details;
    char *rest = strchr(table, '\n') + 1;
    Tournament tournament;
    Error error;
    assert_true(trf_parse("trf", text, &tournament, &details, &error));
    for (int entry = 0; entry < 16; entry++) {
        assert_int_equal(strtol(strsep(&rest, "\t"), NULL, 10), entry + 1);
        for (int i = 0; i < COUNT_OF(columns); i++) {
            const char *cell = strsep(&rest, "\t\n");
            if (*cell != '-')
                assert_float_equal(row_of(&tournament, entry).tiebreaks[columns[i]],
                                   strtod(cell, NULL), 1e-6);
        }
    }
    tournament_free(&tournament);
    trf_details_free(&details), free(table), free(text);
}

/* The table's heading names the criteria that follow the rank. */
static void expect_table(const char *event, ShortList ranking) {
    char *trf = mem_format("fide/%s.trf", event), *tsv = mem_format("fide/%s.expected.tsv", event);
    char *text = event_data(trf), *table = event_data(tsv), *rest = table;
    TrfDetails details;
    char *heading = strsep(&rest, "\n") + strlen("player\trank\t");
    ShortList columns = {0};
    while (heading)
        columns.items[columns.count++] = names_find(criterion_names, strsep(&heading, "\t"));
    Tournament tournament;
    assert_true(trf_parse(trf, text, &tournament, &details, &(Error){0}));
    tournament.rules.rank_by = ranking;
    for (int i = 0; i < tournament.entry_count; i++) {
        Standing row = row_of(&tournament, tournament_find_entry(&tournament, strsep(&rest, "\t")));
        assert_int_equal(row.rank, strtol(strsep(&rest, "\t"), NULL, 10));
        for (int column = 0; column < columns.count; column++) {
            double expected = strtod(strsep(&rest, "\t\n"), NULL);
            assert_float_equal(row.tiebreaks[columns.items[column]], expected, 1e-6);
        }
    }
    tournament_free(&tournament);
    trf_details_free(&details), free(table), free(text), free(tsv), free(trf);
}

static void the_checkers_events_give_its_ranks_and_values(void **state) {
    (void)state;
    free(event_data("fide/buchholz-1.trf"));
    ShortList swiss = {3, {CRITERION_POINTS, CRITERION_DIRECT, CRITERION_BUCHHOLZ_CUT1}};
    ShortList all_met = {3, {CRITERION_POINTS, CRITERION_DIRECT, CRITERION_BERGER}};
    expect_table("buchholz-1", (ShortList){0});
    expect_table("buchholz-2", (ShortList){0});
    expect_table("buchholz-2025-1", (ShortList){0});
    expect_table("direct-swiss-1", swiss);
    expect_table("direct-swiss-2", swiss);
    expect_table("direct-all-met-1", all_met);
    expect_table("direct-all-met-2", all_met);
}

static void a_trf_has_the_edition_of_its_first_day(void **state) {
    (void)state;
    static const char *const dates[][2] = {
        {"2026/02/28", "2026/03/01"},       {"28.02.2026", "01.03.2026"},
        {"2/28/2026", "3/13/2026"},         {"Feb 28, 2026", "1 March 2026"},
        {"31.12.25", "01.03.26"},           {"2025", ""},
        {"February 2026", "March 1, 2026"}, {"20260228", "20260301"}};
    for (int i = 0; i < 2 * COUNT_OF(dates); i++) {
        TrfDetails details;
        char *text = mem_format("042 %s\n001    1      An\n", dates[i / 2][i % 2]);
        Tournament tournament;
        assert_true(trf_parse("trf", text, &tournament, &details, &(Error){0}));
        assert_int_equal(tournament.rules.tiebreak_edition, i % 2 ? EDITION_2026 : EDITION_2024);
        tournament_free(&tournament);
        trf_details_free(&details), free(text);
    }
}

/* Each pair of digits is a match that the first won. There is a digit of `ranks` for each player.
 */
static void expect_ranks(Criterion criterion, const char *wins, const char *ranks) {
    Tournament tournament = event_of((int)strlen(ranks), 1);
    tournament.rules.format = FORMAT_ROUND_ROBIN;
    tournament.rules.stake = 5;
    tournament.rules.rank_by = (ShortList){1, {criterion}};
    for (size_t i = 0; i < strlen(wins); i += 3)
        beats(&tournament, 1, wins[i] - '0', wins[i + 1] - '0');
    for (int entry = 0; ranks[entry]; entry++)
        assert_int_equal(row_of(&tournament, entry).rank, ranks[entry] - '0');
    tournament_free(&tournament);
}

static void direct_goes_as_far_as_the_matches_allow(void **state) {
    (void)state;
    expect_ranks(CRITERION_DIRECT, "01 02 12 13 23 30", "1234");
    expect_ranks(CRITERION_DIRECT, "01 02 03 12", "1222");
    expect_ranks(CRITERION_DIRECT, "01 12", "111");
    expect_ranks(CRITERION_DIRECT, "01 01 01 12 20", "111");
}

/* p0 met players of 0, 1 and 3 points, and p1 of 0, 2 and 2. */
static void further_cuts_part_those_whom_the_first_leaves_level(void **state) {
    (void)state;
    Tournament tournament = event_of(7, 1);
    tournament.rules.format = FORMAT_ROUND_ROBIN;
    static const int points[] = {0, 0, 0, 1, 3, 2, 2}, met[2][3] = {{2, 3, 4}, {2, 5, 6}};
    for (int entry = 0; entry < COUNT_OF(points); entry++)
        tournament_add_bye(&tournament, 1, entry, BYE_REST, points[entry]);
    for (int i = 0; i < 6; i++)
        beats(&tournament, 2, i / 3, met[i / 3][i % 3]);
    tournament.rules.rank_by = (ShortList){2, {CRITERION_WINS, CRITERION_BUCHHOLZ_CUT1}};
    assert_int_equal(row_of(&tournament, 1).rank, 1);
    tournament.rules.rank_by.items[1] = CRITERION_BUCHHOLZ_CUTS;
    assert_int_equal(row_of(&tournament, 0).rank, 1);
    assert_int_equal(row_of(&tournament, 1).rank, 2);
    assert_float_equal(row_of(&tournament, 1).tiebreaks[CRITERION_BUCHHOLZ_CUTS], 4, 1e-6);
    tournament_free(&tournament);
}

static void stake_ranks_by_the_net_gain(void **state) {
    (void)state;
    expect_ranks(CRITERION_STAKE, "01 01 10 21 10 10", "321");
}

/* p0 beats p1 and p2, and misses round 3; p1 leaves after round 1. */
static void missed_rounds_count_in_a_swiss_only(void **state) {
    (void)state;
    Tournament tournament = event_of(4, 3);
    tournament.rules.rank_by =
        (ShortList){3, {CRITERION_BUCHHOLZ, CRITERION_BUCHHOLZ_CUT1, CRITERION_BUCHHOLZ_MEDIAN}};
    beats(&tournament, 1, 0, 1);
    beats(&tournament, 1, 3, 2);
    beats(&tournament, 2, 0, 2);
    tournament_add_bye(&tournament, 3, 3, BYE_ALLOCATED, 1);
    tournament_add_bye(&tournament, 3, 2, BYE_REQUESTED, 0);
    assert_float_equal(row_of(&tournament, 0).tiebreaks[CRITERION_BUCHHOLZ], 3, 1e-6);
    tournament.rules.tiebreak_edition = EDITION_2024;
    Standing row = row_of(&tournament, 0);
    assert_float_equal(row.tiebreaks[CRITERION_BUCHHOLZ], 3.5, 1e-6);
    assert_float_equal(row.tiebreaks[CRITERION_BUCHHOLZ_CUT1], 1.5, 1e-6);
    assert_float_equal(row.tiebreaks[CRITERION_BUCHHOLZ_MEDIAN], 0.5, 1e-6);
    tournament.rules.format = FORMAT_ROUND_ROBIN;
    assert_float_equal(row_of(&tournament, 0).tiebreaks[CRITERION_BUCHHOLZ], 0, 1e-6);
    tournament_free(&tournament);
}

static void decimal_points_that_add_up_alike_are_level(void **state) {
    (void)state;
    Tournament tournament = event_of(2, 2);
    tournament.rules.rank_by = (ShortList){1, {CRITERION_POINTS}};
    tournament_add_bye(&tournament, 1, 0, BYE_REQUESTED, 0.1);
    tournament_add_bye(&tournament, 2, 0, BYE_REQUESTED, 0.2);
    tournament_add_bye(&tournament, 1, 1, BYE_REQUESTED, 0.3);
    assert_int_equal(row_of(&tournament, 1).rank, 1);
    tournament_free(&tournament);
}

static void the_disqualified_and_those_who_never_started_come_last(void **state) {
    (void)state;
    static const Criterion criteria[] = {CRITERION_POINTS, CRITERION_WINS, CRITERION_ELO};
    static const int ranks[] = {4, 3, 2, 1};
    Tournament tournament = event_of(4, 3);
    tournament.entries[0].status = ENTRY_DISQUALIFIED;
    tournament.entries[1].status = tournament.entries[3].status = ENTRY_EXCLUDED;
    beats(&tournament, 1, 0, 2);
    beats(&tournament, 2, 3, 2);
    for (int i = 0; i < COUNT_OF(criteria); i++) {
        tournament.rules.rank_by = (ShortList){1, {criteria[i]}};
        for (int entry = 0; entry < COUNT_OF(ranks); entry++)
            assert_int_equal(row_of(&tournament, entry).rank, ranks[entry]);
    }
    tournament_free(&tournament);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fide_exercise_gives_its_reference_values),
        cmocka_unit_test(missed_rounds_count_in_a_swiss_only),
        cmocka_unit_test(decimal_points_that_add_up_alike_are_level),
        cmocka_unit_test(the_disqualified_and_those_who_never_started_come_last),
        cmocka_unit_test(the_checkers_events_give_its_ranks_and_values),
        cmocka_unit_test(a_trf_has_the_edition_of_its_first_day),
        cmocka_unit_test(direct_goes_as_far_as_the_matches_allow),
        cmocka_unit_test(further_cuts_part_those_whom_the_first_leaves_level),
        cmocka_unit_test(stake_ranks_by_the_net_gain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
