/* The ladder's choice of matches, and its list. */
#include <math.h>
#include <stdlib.h>

#include "arbiter/support/random.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/ladder/ladder.h"
#include "arbiter/tournament/standings.h"
#include "unit.h"

static Tournament field(int count, int games) {
    Tournament facts = {
        .rules = {.format = FORMAT_LADDER, .match.games = 2, .ladder_games = games}};
    for (int i = 0; i < count; i++)
        tournament_add_entry(&facts, "an author")->version = 1;
    return facts;
}

/* The higher of `strengths` always wins. */
static void play_to_rest(Tournament *facts, const int *strengths) {
    Ladder *ladder = ladder_new(facts);
    for (Match match;;) {
        if (ladder_wants_list(ladder)) {
            LadderList list = ladder_list(facts, facts->match_count);
            ladder_take_list(ladder, &list);
            ladder_list_free(&list);
        }
        if (!ladder_choose(ladder, facts, (LadderPresence){0}, &match))
            break;
        ladder_add_match(ladder, facts, &match);
        for (Match *added = &facts->matches[match.number - 1]; !match_is_over(added);) {
            match = *added;
            added->score.wins[strengths[match.entries[1]] > strengths[match.entries[0]]]++;
            ladder_count_game(ladder, facts, &match);
        }
    }
    assert_true(ladder_is_measured(ladder, facts));
    ladder_free(ladder);
}

static void assert_order(const Tournament *facts, const int *entries) {
    Standing *rows = standings_compute(facts);
    for (int i = 0; i < facts->entry_count; i++)
        assert_int_equal(rows[i].entry, entries[i]);
    free(rows);
}

static void a_new_version_plays_first_and_is_rated_on_its_own_games(void **state) {
    (void)state;
    Tournament facts = field(6, 30);
    play_to_rest(&facts, (int[]){3, 0, 5, 1, 4, 2});
    assert_true(format_is_finished(&facts));
    assert_order(&facts, (int[]){2, 4, 0, 5, 3, 1});
    int before = facts.match_count;
    facts.entries[1].version = 3;
    assert_false(format_is_finished(&facts));
    play_to_rest(&facts, (int[]){3, 9, 5, 1, 4, 2});
    assert_int_equal(facts.match_count - before, 15);
    assert_order(&facts, (int[]){1, 2, 4, 0, 5, 3});
    LadderList list = ladder_list(&facts, facts.match_count);
    assert_int_equal(ladder_list_find(&list, 1, 3)->games, 30);
    assert_true(ladder_list_find(&list, 1, 1)->rating.elo <
                ladder_list_find(&list, 3, 1)->rating.elo);
    assert_null(ladder_list_find(&list, 1, 2));
    ladder_list_free(&list);
    tournament_free(&facts);
}

static void with_submissions_it_rests_until_it_is_frozen(void **state) {
    (void)state;
    Tournament facts = field(4, 4);
    facts.takes_submissions = true;
    facts.entries[2].version = 0;
    facts.entries[3].status = ENTRY_WITHDRAWN;
    play_to_rest(&facts, (int[]){0, 1, 2, 3});
    assert_int_equal(facts.match_count, 2);
    assert_false(format_is_finished(&facts));
    facts.is_frozen = true;
    assert_true(format_is_finished(&facts));
    facts.rules.ladder_games = 5000;
    play_to_rest(&facts, (int[]){0, 1, 2, 3});
    assert_int_equal(2 * facts.match_count, LADDER_GAMES_AFTER_FREEZE);
    tournament_free(&facts);
}

/* So many encounters are solved by Newton's method, and their sums by the plain one. */
static void many_encounters_give_the_ratings_of_their_sums(void **state) {
    (void)state;
    enum { PLAYERS = 40, PAIRS = PLAYERS - 3, MANY = 3000 };
    static Encounter each[MANY], sums[PAIRS];
    Random lot = random_for(1, 0, 0, "results");
    for (int i = 0; i < MANY; i++) {
        int pair = i % PAIRS, a = pair + (pair > 9), won = random_below(&lot, 4) > 0;
        each[i] = (Encounter){{a, a + 1}, {won, !won}, 0};
        sums[pair] =
            (Encounter){{a, a + 1}, {sums[pair].wins[0] + won, sums[pair].wins[1] + !won}, 0};
    }
    Rating *found = elo_compute(PLAYERS, each, MANY), *wanted = elo_compute(PLAYERS, sums, PAIRS);
    for (int i = 0; i < PLAYERS; i++) {
        assert_int_equal(found[i].rated, i < PLAYERS - 1);
        assert_true(fabs(found[i].elo - wanted[i].elo) < 0.1);
        assert_true(fabs(found[i].elo_margin - wanted[i].elo_margin) < 0.1);
    }
    free(found);
    free(wanted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_version_plays_first_and_is_rated_on_its_own_games),
        cmocka_unit_test(with_submissions_it_rests_until_it_is_frozen),
        cmocka_unit_test(many_encounters_give_the_ratings_of_their_sums),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
