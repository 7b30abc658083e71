/* Ties and the teams' standings, by hand and over seeded random events. */
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/standings.h"
#include "arbiter/tournament/teams/board_ranking.h"
#include "arbiter/tournament/teams/team.h"

/* The teams A, B and so on, with their players A1, A2 and so on listed board by board. */
static Tournament event_of(Format format, int teams, int boards, int reserves) {
    Tournament event = {.rules = {.format = format,
                                  .match = {.best_of = 1},
                                  .cycles = 1,
                                  .boards = boards,
                                  .extra_games = 6,
                                  .points = {1, 0.5, 0}}};
    for (int i = 0; i < teams * (boards + reserves); i++) {
        char name[16];
        snprintf(name, sizeof name, "%c%d", 'A' + i % teams, i / teams + 1);
        tournament_add_entry(&event, name)->club = mem_format("%c", name[0]);
    }
    Error error;
    assert_true(format_pair(&event, &error));
    return event;
}

static char team_at(const Tournament *event, const Match *match, int side) {
    return event->entries[match->entries[side]].name[0];
}

/* `results` are by board, from the side of the first team named: 1, 0 or =. */
static void play(Tournament *event, const char *teams, const char *results) {
    for (Match *match = event->matches; match < event->matches + event->match_count; match++) {
        if (match_is_bye(match) || !strchr(teams, team_at(event, match, 0)) ||
            !strchr(teams, team_at(event, match, 1)))
            continue;
        int own = team_at(event, match, 1) == teams[0];
        match->score.draws = *results == '=';
        match->score.wins[own] = *results == '1';
        match->score.wins[1 - own] = *results++ == '0';
    }
    assert_string_equal(results, "");
}

static void expect_order(const Tournament *event, const char *order) {
    Teams teams = teams_of(event);
    Standing *rows = standings_compute(&teams.field);
    char found[32] = "";
    for (int i = 0; i < teams.field.entry_count; i++)
        sprintf(found + strlen(found), "%s%s", i && rows[i].rank == rows[i - 1].rank ? "=" : "",
                teams.field.entries[rows[i].entry].name);
    assert_string_equal(found, order);
    free(rows);
    teams_free(&teams);
}

static void board_points_come_before_points(void **state) {
    (void)state;
    Tournament event = event_of(FORMAT_ROUND_ROBIN, 3, 4, 0);
    play(&event, "AB", "11=0");
    play(&event, "AC", "11=0");
    play(&event, "BC", "1111");
    expect_order(&event, "BAC");
    event.rules.rank_by = (ShortList){1, {CRITERION_POINTS}};
    expect_order(&event, "ABC");
    tournament_free(&event);
}

/* A and B have 3 board points and 3 points; B took its from stronger teams. */
static void berger_counts_board_points(void **state) {
    (void)state;
    Tournament event = event_of(FORMAT_ROUND_ROBIN, 4, 2, 0);
    play(&event, "AB", "10");
    play(&event, "AC", "00");
    play(&event, "AD", "11");
    play(&event, "BC", "11");
    play(&event, "BD", "00");
    play(&event, "CD", "11");
    expect_order(&event, "CBAD");
    tournament_free(&event);
}

static void the_top_three_boards_part_those_still_level(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"0110=", "BA"}, {"=10==", "AB"}, {"==01=", "BA"}, {"===10", "A=B"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Tournament event = event_of(FORMAT_ROUND_ROBIN, 2, 5, 0);
        play(&event, "AB", cases[i][0]);
        expect_order(&event, cases[i][1]);
        tournament_free(&event);
    }
}

static void a_level_knockout_tie_goes_down_the_boards(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"===01", "BA"}, {"=1001", "AB"}, {"=====", "AB"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Tournament event = event_of(FORMAT_KNOCKOUT, 2, 5, 0);
        play(&event, "AB", cases[i][0]);
        assert_true(format_is_finished(&event));
        expect_order(&event, cases[i][1]);
        tournament_free(&event);
    }
}

static void each_board_has_its_best_players(void **state) {
    (void)state;
    Tournament event = event_of(FORMAT_ROUND_ROBIN, 2, 2, 0);
    play(&event, "AB", "1=");
    BoardRanking ranking = board_ranking_of(&event);
    static const BoardStanding expected[] = {
        {0, 1, 1, 1, 1}, {1, 1, 2, 1, 0}, {2, 2, 1, 1, 0.5}, {3, 2, 1, 1, 0.5}};
    assert_int_equal(ranking.count, COUNT_OF(expected));
    assert_memory_equal(ranking.rows, expected, sizeof expected);
    free(ranking.rows);
    tournament_free(&event);
}

static void decide(Match *match, Random *dice) {
    int way = random_below(dice, 12);
    for (int side = 0; side < SIDES; side++)
        if (way == side || way == SIDES)
            match_forfeit(match, side);
    while (!match_is_over(match))
        ++*(random_below(dice, 4) ? &match->score.wins[random_below(dice, 2)]
                                  : &match->score.draws);
}

static void check_tie(const Tournament *event, const Teams *teams, const Match *tie) {
    int boards = event->rules.boards, double_defaults = 0;
    const Match *first = &event->matches[(size_t)(tie->number - 1) * (size_t)boards];
    if (match_is_bye(tie)) {
        bool is_swiss = event->rules.format == FORMAT_SWISS;
        assert_true(tie->bye_points == 2 * is_swiss);
        assert_true(2 * tie->boards.points[0] == (float)(boards * is_swiss));
        return;
    }
    for (int board = 0; board < boards; board++) {
        double_defaults += first[board].ending == ENDING_BOTH_DEFAULTED;
        for (int side = 0; side < SIDES; side++)
            assert_int_equal(teams->team_of[first[board].entries[side]],
                             tie->entries[(side + board) % 2]);
    }
    const float *points = tie->boards.points;
    assert_true(points[0] + points[1] == (float)(boards - double_defaults));
    if (points[0] != points[1])
        assert_int_equal(match_winner(tie), points[1] > points[0]);
}

static void check_nobody_plays_twice_in_a_round(const Tournament *event) {
    int *last_round = mem_new((size_t)event->entry_count, sizeof *last_round);
    for (const Match *match = event->matches; match < event->matches + event->match_count; match++)
        for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++) {
            assert_true(last_round[match->entries[side]] < match->round);
            last_round[match->entries[side]] = match->round;
        }
    free(last_round);
}

/* Players leave on the way, so that later rounds have reserves and empty boards. */
static void play_out(Tournament *event, int teams, Random *dice) {
    Error error;
    for (int next = 0; next < event->match_count; next++) {
        if (!match_is_over(&event->matches[next]))
            decide(&event->matches[next], dice);
        int leaver = random_below(dice, 4 * event->entry_count);
        if (leaver >= teams && leaver < event->entry_count)
            event->entries[leaver].status = ENTRY_WITHDRAWN;
        assert_true(format_pair(event, &error));
    }
    assert_true(format_is_finished(event));
}

static void board_points_sum_to_the_boards_less_double_defaults(void **state) {
    (void)state;
    static const Format formats[] = {FORMAT_ROUND_ROBIN, FORMAT_SWISS, FORMAT_KNOCKOUT};
    for (int seed = 0; seed < 300; seed++) {
        Random dice = random_for((uint64_t)seed, 0, 0, "teams");
        int count = 2 + random_below(&dice, 8), boards = 1 + random_below(&dice, 6);
        Tournament event = event_of(formats[seed % 3], count, boards, random_below(&dice, 3));
        play_out(&event, count, &dice);
        check_nobody_plays_twice_in_a_round(&event);
        Teams teams = teams_of(&event);
        assert_int_equal(teams.field.match_count * boards, event.match_count);
        for (int i = 0; i < teams.field.match_count; i++)
            check_tie(&event, &teams, &teams.field.matches[i]);
        teams_free(&teams);
        tournament_free(&event);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(board_points_come_before_points),
        cmocka_unit_test(berger_counts_board_points),
        cmocka_unit_test(the_top_three_boards_part_those_still_level),
        cmocka_unit_test(a_level_knockout_tie_goes_down_the_boards),
        cmocka_unit_test(each_board_has_its_best_players),
        cmocka_unit_test(board_points_sum_to_the_boards_less_double_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
