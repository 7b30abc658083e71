/* Groups, who goes on from them, and who is kept apart in a first round. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/qualifying.h"

enum { SEEDS = 300, MOST = 40 };

/* One letter for each player's club, and a dot for none. */
static Tournament entered(Format format, int groups, const char *clubs) {
    Tournament tournament = {.rules = {.format = format,
                                       .groups = groups,
                                       .match.best_of = 1,
                                       .cycles = 1,
                                       .points = {1, 0.5, 0}}};
    for (const char *club = clubs; *club; club++)
        tournament_add_entry(&tournament, "")->club = *club == '.' ? NULL : mem_format("%c", *club);
    return tournament;
}

static Tournament entered_at_random(Format format, int groups, int players, Random *dice) {
    char clubs[MOST + 1] = {0};
    for (int i = 0, kinds = 1 + random_below(dice, 6); i < players; i++)
        clubs[i] = "abc.de"[random_below(dice, kinds)];
    Tournament tournament = entered(format, groups, clubs);
    tournament.rules.seed = random_next(dice);
    tournament.rules.seeding = random_below(dice, 2) ? SEEDING_LOT : SEEDING_RATING;
    return tournament;
}

static void pair(Tournament *tournament) {
    Error error;
    assert_true(format_pair(tournament, &error));
}

static void play_all(Tournament *tournament, Random *dice) {
    while (!format_is_finished(tournament)) {
        pair(tournament);
        for (int i = 0; i < tournament->match_count; i++)
            if (!match_is_over(&tournament->matches[i]))
                tournament->matches[i].score.wins[random_below(dice, SIDES)]++;
    }
}

static void expect_draw(int groups, const char *clubs, const char *expected) {
    Tournament tournament = entered(FORMAT_ROUND_ROBIN, groups, clubs);
    Numbers drawn = groups_of(&tournament);
    Buffer found = {0};
    for (int i = 0; i < drawn.count; i++)
        buffer_add(&found, group_name(drawn.items[i]));
    assert_string_equal(found.data, expected);
    buffer_free(&found);
    numbers_free(&drawn);
    tournament_free(&tournament);
}

static void groups_fill_in_a_snake_that_keeps_clubs_apart(void **state) {
    (void)state;
    expect_draw(3, "........", "ABCCBAAB");
    expect_draw(3, "..xx..", "ABCBCA");
    expect_draw(2, "xxxx", "ABBA");
    assert_string_equal(group_name(27), "AA");
}

static void count_meetings(const Tournament *tournament, int met[MOST][MOST]) {
    int last_round[MOST] = {0};
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        assert_true(match->number == i + 1 && (!i || match->round >= match[-1].round));
        for (int side = 0; side < SIDES && !match_is_bye(match); side++) {
            assert_true(match->round > last_round[match->entries[side]]);
            last_round[match->entries[side]] = match->round;
            met[match->entries[side]][match->entries[1 - side]]++;
        }
    }
}

static void everyone_in_a_group_meets_everyone_in_it_and_nobody_else(void **state) {
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        Random dice = random_for((uint64_t)seed, 0, 0, "groups");
        int count = 1 + random_below(&dice, 6), players = 2 * count + random_below(&dice, 20);
        Tournament tournament = entered_at_random(FORMAT_ROUND_ROBIN, count, players, &dice);
        tournament.rules.cycles = 1 + seed % 2;
        pair(&tournament);
        for (int late = seed % 3; late > 0; late--, players++)
            tournament_add_entry(&tournament, "");
        Numbers groups = groups_of(&tournament);
        pair(&tournament);
        int met[MOST][MOST] = {0};
        count_meetings(&tournament, met);
        for (int a = 0; a < players; a++) {
            int size = 0;
            for (int b = 0; b < players; b++) {
                bool share = groups.items[a] == groups.items[b];
                size += share;
                assert_int_equal(met[a][b], a != b && share ? tournament.rules.cycles : 0);
            }
            assert_in_range(size, players / count, (players + count - 1) / count);
        }
        numbers_free(&groups);
        tournament_free(&tournament);
    }
}

/* Two of a kind must meet only if it has more than half of those who play, whoever has the byes. */
static void check_first_round(const Tournament *finals) {
    int sizes[MAX_GROUPS + 1] = {0}, largest = 0, matches = 0, byes = 0, within = 0;
    for (int i = 0; i < finals->entry_count; i++) {
        int size = ++sizes[finals->entries[i].from_group];
        largest = size > largest ? size : largest;
    }
    for (const Match *match = finals->matches; match < finals->matches + finals->match_count;
         match++) {
        ++*(match_is_bye(match) ? &byes : &matches);
        within += !match_is_bye(match) && finals->entries[match->entries[0]].from_group ==
                                              finals->entries[match->entries[1]].from_group;
    }
    int unavoidable = largest - byes - matches;
    assert_int_equal(within, unavoidable > 0 ? unavoidable : 0);
    assert_int_equal(2 * matches + byes, finals->entry_count);
}

static void no_two_of_a_group_meet_first_in_the_finals(void **state) {
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        Random dice = random_for((uint64_t)seed, 0, 0, "finals");
        int count = 1 + random_below(&dice, 5), players = 4 * count + random_below(&dice, 15);
        Format format = seed % 2 ? FORMAT_SWISS : FORMAT_ROUND_ROBIN;
        Tournament tournament = entered_at_random(format, count, players, &dice);
        play_all(&tournament, &dice);
        int places = 2 + random_below(&dice, players - 1), sent[MAX_GROUPS + 1] = {0};
        Qualifying chosen = qualifying_of(&tournament, places);
        Tournament finals = entered_at_random(FORMAT_KNOCKOUT, 0, places, &dice);
        finals.rules.qualifiers = places;
        finals.rules.keeps_clubs_apart = seed % 3;
        for (int i = 0; i < places; i++) {
            finals.entries[i].from_group = chosen.groups.items[i];
            assert_int_equal(sent[chosen.groups.items[i]]++, i / count);
        }
        pair(&finals);
        check_first_round(&finals);
        qualifying_free(&chosen);
        tournament_free(&finals);
        tournament_free(&tournament);
    }
}

static void clubmates_meet_first_only_if_they_must(void **state) {
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        Random dice = random_for((uint64_t)seed, 0, 0, "clubs");
        int players = 4 << seed % 3, largest = 0, within = 0;
        Tournament tournament =
            entered_at_random(seed % 2 ? FORMAT_SWISS : FORMAT_KNOCKOUT, 0, players, &dice);
        const Entry *entries = tournament.entries;
        tournament.rules.keeps_clubs_apart = true;
        pair(&tournament);
        for (int a = 0; a < players; a++) {
            int size = 0;
            for (int b = 0; b < players; b++)
                size += entries_are_clubmates(&entries[a], &entries[b]);
            largest = size > largest ? size : largest;
        }
        for (int i = 0; i < tournament.match_count; i++)
            within += entries_are_clubmates(&entries[tournament.matches[i].entries[0]],
                                            &entries[tournament.matches[i].entries[1]]);
        assert_int_equal(within, largest > players / 2 ? largest - players / 2 : 0);
        tournament_free(&tournament);
    }
}

static void a_lot_follows_the_seed_and_favours_nobody(void **state) {
    (void)state;
    Tournament tournament = entered(FORMAT_KNOCKOUT, 0, "....");
    tournament.rules.seeding = SEEDING_LOT;
    tournament.entries[0].rating = 2000;
    int tops[4] = {0};
    for (tournament.rules.seed = 0; tournament.rules.seed < 400; tournament.rules.seed++) {
        Numbers first = tournament_seeding(&tournament), again = tournament_seeding(&tournament);
        assert_memory_equal(first.items, again.items, sizeof tops);
        tops[first.items[0]]++;
        numbers_free(&first);
        numbers_free(&again);
    }
    for (int i = 0; i < 4; i++)
        assert_in_range(tops[i], 70, 130);
    tournament_free(&tournament);
}

static void expect_ranks(const Tournament *tournament, const char *expected) {
    Standing *rows = standings_compute(tournament);
    char found[MOST] = {0};
    for (int i = 0; i < tournament->entry_count; i++)
        found[rows[i].entry] = (char)('0' + rows[i].rank);
    assert_string_equal(found, expected);
    free(rows);
}

static bool play_off(Tournament *tournament, Numbers order) {
    Numbers changed = {0};
    Error error;
    bool is_held = play_off_order(tournament, &order, &changed, &error);
    numbers_free(&changed);
    return is_held;
}

static void a_play_off_holds_while_the_same_players_are_level(void **state) {
    (void)state;
    Tournament tournament = entered(FORMAT_ROUND_ROBIN, 0, "....");
    tournament.rules.rank_by = (ShortList){1, {CRITERION_POINTS}};
    pair(&tournament);
    for (int i = 0; i < tournament.match_count; i++)
        tournament.matches[i].score.draws = 1;
    assert_true(play_off(&tournament, (Numbers){1, (int[]){3}}));
    expect_ranks(&tournament, "2221");
    assert_true(play_off(&tournament, (Numbers){2, (int[]){2, 1}}));
    expect_ranks(&tournament, "4321");
    tournament.matches[0].score = (Score){.wins = {1, 0}}; /* the first against the last */
    expect_ranks(&tournament, "1324");
    tournament.matches[0].score = (Score){.draws = 1};
    tournament.matches[1].score = (Score){.wins = {1, 0}}; /* the second against the third */
    expect_ranks(&tournament, "2142");
    assert_false(play_off(&tournament, (Numbers){2, (int[]){0, 1}}));
    tournament_free(&tournament);
}

/* In the larger group the second has two wins of three, and in the smaller one of two. */
static void groups_of_unlike_size_are_compared_for_each_match(void **state) {
    (void)state;
    Tournament tournament = entered(FORMAT_ROUND_ROBIN, 2, ".......");
    tournament.rules.rank_by = (ShortList){1, {CRITERION_POINTS}};
    pair(&tournament);
    for (Match *match = tournament.matches; match < tournament.matches + tournament.match_count;
         match++)
        if (!match_is_bye(match))
            match->score.wins[match->entries[1] < match->entries[0]]++;
    expect_ranks(&tournament, "1134657");
    tournament_free(&tournament);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_fill_in_a_snake_that_keeps_clubs_apart),
        cmocka_unit_test(everyone_in_a_group_meets_everyone_in_it_and_nobody_else),
        cmocka_unit_test(no_two_of_a_group_meet_first_in_the_finals),
        cmocka_unit_test(clubmates_meet_first_only_if_they_must),
        cmocka_unit_test(a_lot_follows_the_seed_and_favours_nobody),
        cmocka_unit_test(a_play_off_holds_while_the_same_players_are_level),
        cmocka_unit_test(groups_of_unlike_size_are_compared_for_each_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
