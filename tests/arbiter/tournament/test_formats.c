/* Round robin, gauntlet and knockout. */
#include "unit.h"

#include <stdlib.h>

#include "arbiter/support/buffer.h"
#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/formats/knockout.h"
#include "arbiter/tournament/standings.h"

static Tournament entered(Format format, int players) {
    Tournament tournament = {.rules = {.format = format,
                                       .match.best_of = 1,
                                       .cycles = 1,
                                       .extra_games = 4,
                                       .points = {1, 0.5, 0}}};
    for (int i = 0; i < players; i++)
        tournament_add_entry(&tournament, "");
    return tournament;
}

static void pair(Tournament *tournament) {
    Error error;
    assert_true(format_pair(tournament, &error));
}

/* Players are numbered from 1, and a bye's opponent is 0. */
static void expect_round(const Tournament *tournament, int round, const char *expected) {
    Buffer found = {0};
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        if (match->round == round)
            buffer_format(&found, "%s%d-%d", found.length ? " " : "", match->entries[0] + 1,
                          match->entries[1] + 1);
    }
    assert_string_equal(buffer_text(&found), expected);
    buffer_free(&found);
}

static int meetings(const Tournament *tournament, int first, int second) {
    int count = 0;
    for (int i = 0; i < tournament->match_count; i++)
        count += tournament->matches[i].entries[0] == first &&
                 tournament->matches[i].entries[1] == second;
    return count;
}

static void side_wins_all_open(Tournament *tournament, int side) {
    for (int i = 0; i < tournament->match_count; i++)
        while (!match_is_over(&tournament->matches[i]))
            tournament->matches[i].score.wins[side]++;
}

static void six_players_follow_the_berger_table(void **state) {
    (void)state;
    static const char *const rounds[] = {"1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3",
                                         "3-6 4-2 5-1"};
    Tournament tournament = entered(FORMAT_ROUND_ROBIN, 6);
    pair(&tournament);
    for (int round = 1; round <= 5; round++)
        expect_round(&tournament, round, rounds[round - 1]);
    tournament_free(&tournament);
}

static void two_cycles_give_each_pair_both_ways_round_even_with_late_entries(void **state) {
    (void)state;
    for (int players = 2; players <= 12; players++) {
        Tournament tournament = entered(FORMAT_ROUND_ROBIN, players);
        tournament.rules.cycles = 2;
        pair(&tournament);
        tournament_add_entry(&tournament, "late");
        tournament_add_entry(&tournament, "later");
        pair(&tournament);
        for (int a = 0; a < players + 2; a++) {
            assert_int_equal(meetings(&tournament, a, NO_ENTRY), a < players ? players % 2 * 2 : 0);
            for (int b = 0; b < players + 2; b++)
                assert_int_equal(meetings(&tournament, a, b), a != b);
        }
        tournament_free(&tournament);
    }
}

static void a_late_entry_with_nobody_to_meet_cannot_be_paired(void **state) {
    (void)state;
    Tournament tournament = entered(FORMAT_ROUND_ROBIN, 2);
    pair(&tournament);
    tournament.entries[0].status = tournament.entries[1].status = ENTRY_WITHDRAWN;
    tournament_add_entry(&tournament, "late");
    Error error;
    assert_false(format_pair(&tournament, &error));
    assert_string_equal(sentence_code(&error.sentence), "round-robin-needs-two");
    tournament_free(&tournament);
}

static void the_challenger_meets_each_of_the_others(void **state) {
    (void)state;
    Tournament tournament = entered(FORMAT_GAUNTLET, 3);
    tournament.rules.cycles = 2;
    pair(&tournament);
    assert_int_equal(tournament.match_count, 4);
    expect_round(&tournament, 2, "1-3");
    expect_round(&tournament, 3, "2-1");
    tournament_free(&tournament);
}

static void a_bracket_has_byes_for_the_top_seeds_and_longer_last_rounds(void **state) {
    (void)state;
    Tournament tournament = entered(FORMAT_KNOCKOUT, 6);
    tournament.rules.third_place = true;
    tournament.rules.last_best_of = (ShortList){2, {3, 9}};
    tournament.entries[5].rating = 2000;
    pair(&tournament);
    expect_round(&tournament, 1, "6-0 3-4 1-0 2-5");
    side_wins_all_open(&tournament, 1);
    pair(&tournament);
    expect_round(&tournament, 2, "6-4 1-5");
    side_wins_all_open(&tournament, 0);
    pair(&tournament);
    expect_round(&tournament, 3, "6-1 4-5");
    assert_int_equal(tournament.matches[1].rules.best_of, 1);
    assert_int_equal(tournament.matches[4].rules.best_of, 3);
    assert_int_equal(tournament.matches[6].rules.best_of, 9);
    assert_false(format_is_finished(&tournament));
    side_wins_all_open(&tournament, 1);
    assert_true(format_is_finished(&tournament));
    Standing *rows = standings_compute(&tournament);
    static const int order[] = {1, 6, 5, 4, 2, 3}, ranks[] = {1, 2, 3, 4, 5, 5};
    for (int i = 0; i < 6; i++) {
        assert_int_equal(rows[i].entry + 1, order[i]);
        assert_int_equal(rows[i].rank, ranks[i]);
    }
    free(rows);
    tournament_free(&tournament);
}

/* Eight players, who meet as 1-8 4-5 2-7 3-6. */
static Tournament quarter_finals(void) {
    Tournament tournament = entered(FORMAT_KNOCKOUT, 8);
    tournament.rules.third_place = true;
    pair(&tournament);
    return tournament;
}

/* Both default in the matches whose numbers are among the digits, and side 0 wins the others. */
static void end_round(Tournament *tournament, const char *defaulted) {
    for (; *defaulted; defaulted++)
        tournament->matches[*defaulted - '1'].ending = ENDING_BOTH_DEFAULTED;
    side_wins_all_open(tournament, 0);
    pair(tournament);
}

/* `ranks` has a digit for each entry. It frees the tournament. */
static void expect_finished(Tournament *tournament, int matches, const char *ranks) {
    assert_true(format_is_finished(tournament));
    assert_int_equal(tournament->match_count, matches);
    Standing *rows = standings_compute(tournament);
    for (int i = 0; i < tournament->entry_count; i++)
        assert_int_equal(rows[i].rank, ranks[rows[i].entry] - '0');
    free(rows);
    tournament_free(tournament);
}

static void the_next_opponent_of_two_who_default_has_a_bye(void **state) {
    (void)state;
    Tournament tournament = quarter_finals();
    end_round(&tournament, "1");
    expect_round(&tournament, 2, "4-0 2-3");
    end_round(&tournament, "");
    expect_round(&tournament, 3, "2-4");
    end_round(&tournament, "");
    expect_finished(&tournament, 7, "41324444");
}

static void a_place_that_nobody_reaches_has_no_match(void **state) {
    (void)state;
    Tournament tournament = quarter_finals();
    end_round(&tournament, "12");
    expect_round(&tournament, 2, "2-3");
    Bracket bracket = knockout_bracket(&tournament);
    assert_int_equal(bracket.count, 7);
    assert_true(bracket.places[4].match == 0 && bracket.places[5].match == 5);
    assert_int_equal(knockout_place(bracket, 6).stage, STAGE_FINAL);
    free(bracket.places);
    end_round(&tournament, "");
    expect_round(&tournament, 3, "2-0");
    expect_finished(&tournament, 6, "31233333");
}

static void defaults_in_the_last_rounds_win_no_place(void **state) {
    (void)state;
    Tournament tournament = quarter_finals();
    end_round(&tournament, "");
    end_round(&tournament, "5");
    expect_round(&tournament, 3, "2-0 3-0");
    expect_finished(&tournament, 8, "31235555");
    tournament = quarter_finals();
    end_round(&tournament, "");
    end_round(&tournament, "56");
    expect_finished(&tournament, 6, "11115555");
    tournament = quarter_finals();
    end_round(&tournament, "");
    end_round(&tournament, "");
    end_round(&tournament, "78");
    expect_finished(&tournament, 8, "11335555");
}

static void a_stored_bracket_in_which_a_defaulter_advanced_goes_on(void **state) {
    (void)state;
    Tournament tournament = quarter_finals();
    end_round(&tournament, "");
    for (int i = 0; i < 2; i++)
        tournament.matches[i].ending = ENDING_BOTH_DEFAULTED;
    end_round(&tournament, "");
    expect_round(&tournament, 3, "1-2 3-4");
    end_round(&tournament, "");
    expect_finished(&tournament, 8, "12345555");
}

static void a_level_knockout_match_goes_on_in_pairs_up_to_the_cap(void **state) {
    (void)state;
    Match match = {.entries = {0, 1},
                   .rules = {.best_of = 9, .is_decisive = true, .extra_games = 4}};
    match.score = (Score){{4, 4}, .draws = 1};
    assert_int_equal(match_games_certain(&match), 2);
    match.score.wins[1]++;
    assert_int_equal(match_games_certain(&match), 1);
    match.score.wins[0]++;
    assert_int_equal(match_games_certain(&match), 2);
    match.score.draws += 2;
    assert_int_equal(match_winner(&match), 0);
    match.score = (Score){{4, 5}, .draws = 2};
    assert_int_equal(match_winner(&match), 1);
}

static void set_status(Tournament *tournament, int entry, EntryStatus status) {
    tournament->entries[entry].status = status;
    for (int i = 0; i < tournament->match_count; i++)
        attendance_follow(tournament, &tournament->matches[i], entry);
}

static void a_player_who_left_a_knockout_gives_a_walkover(void **state) {
    (void)state;
    Tournament tournament = entered(FORMAT_KNOCKOUT, 4);
    pair(&tournament);
    side_wins_all_open(&tournament, 0);
    set_status(&tournament, 0, ENTRY_WITHDRAWN);
    pair(&tournament);
    assert_true(format_is_finished(&tournament));
    assert_int_equal(match_winner(&tournament.matches[2]), 1);
    tournament_free(&tournament);
}

static void a_match_reopens_only_once_both_players_are_back(void **state) {
    (void)state;
    Tournament tournament = entered(FORMAT_ROUND_ROBIN, 2);
    pair(&tournament);
    set_status(&tournament, 0, ENTRY_EXCLUDED);
    set_status(&tournament, 1, ENTRY_WITHDRAWN);
    assert_int_equal(tournament.matches[0].ending, ENDING_CANCELLED);
    set_status(&tournament, 0, ENTRY_ACTIVE);
    assert_int_equal(tournament.matches[0].ending, ENDING_SECOND_DEFAULTED);
    set_status(&tournament, 1, ENTRY_ACTIVE);
    assert_false(match_is_over(&tournament.matches[0]));
    tournament_free(&tournament);
}

static void an_odd_cap_cuts_the_last_pair_of_extra_games(void **state) {
    (void)state;
    Match match = {.entries = {0, 1},
                   .rules = {.best_of = 1, .is_decisive = true, .extra_games = 3},
                   .score = {.draws = 1}};
    assert_int_equal(match_games_certain(&match), 2);
    match.score.draws = 3;
    assert_int_equal(match_games_certain(&match), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_odd_cap_cuts_the_last_pair_of_extra_games),
        cmocka_unit_test(six_players_follow_the_berger_table),
        cmocka_unit_test(two_cycles_give_each_pair_both_ways_round_even_with_late_entries),
        cmocka_unit_test(a_late_entry_with_nobody_to_meet_cannot_be_paired),
        cmocka_unit_test(the_challenger_meets_each_of_the_others),
        cmocka_unit_test(a_bracket_has_byes_for_the_top_seeds_and_longer_last_rounds),
        cmocka_unit_test(a_level_knockout_match_goes_on_in_pairs_up_to_the_cap),
        cmocka_unit_test(a_player_who_left_a_knockout_gives_a_walkover),
        cmocka_unit_test(a_match_reopens_only_once_both_players_are_back),
        cmocka_unit_test(the_next_opponent_of_two_who_default_has_a_bye),
        cmocka_unit_test(a_place_that_nobody_reaches_has_no_match),
        cmocka_unit_test(defaults_in_the_last_rounds_win_no_place),
        cmocka_unit_test(a_stored_bracket_in_which_a_defaulter_advanced_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
