#include "swiss_event.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/trf/trf.h"
#include "arbiter/support/memory.h"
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
