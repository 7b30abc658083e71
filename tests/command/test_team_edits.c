/* An organiser who gives a team event any command at any moment, by seed. Whatever is done or
 * refused, the ties stay whole, and `undo` puts them back. GOMOKUD_SEEDS asks for more events. */
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"
#include "arbiter/tournament/teams/tie.h"
#include "store/sql.h"

enum { TEAMS = 5, MOST_MEMBERS = 4, STEPS = 50 };

/* In a request, T is a team, P a player of it, Q another, U another team, R a round, M a match, and
 * L one that is mostly over; F has a ruling.
 */
static const char *const requests[] = {
    "'game', 'match': M, 'winner': 'first'",
    "'game', 'match': M, 'winner': 'second'",
    "'game', 'match': M, 'winner': 'first'",
    "'game', 'match': M, 'winner': 'draw'",
    "'score', 'match': M, 'first': 0, 'second': 1",
    "'forfeit', 'match': M, 'player': 'both'",
    "'forfeit', 'match': M, 'player': 'T'",
    "'correct', 'match': L, 'game': 1, 'winner': 'second', 'reason': 'misread'",
    "'annul', 'match': L, 'game': 1, 'reason': 'misread'",
    "'reopen', 'match': F",
    "'lineup', 'team': 'T', 'players': ['P', 'Q']",
    "'lineup', 'team': 'T', 'players': ['P'], 'round': R",
    "'withdraw', 'player': 'P'",
    "'withdraw', 'player': 'T'",
    "'disqualify', 'player': 'P'",
    "'enter', 'player': 'P', 'club': 'T'",
    "'enter', 'player': 'T'",
    "'remove', 'player': 'P'",
    "'remove', 'player': 'T'",
    "'bye', 'player': 'P', 'round': R",
    "'bye', 'player': 'T', 'round': R",
    "'swap', 'player': 'T', 'other': 'U', 'force': true",
    "'repair'",
    "'start-round'",
};

static int done_count[COUNT_OF(requests)];

/* Mostly the first that is open, so that the event gets on, or one before it. */
static int any_match(const Tournament *facts, int before_open, Random *dice) {
    int open = 0;
    while (open < facts->match_count && match_is_over(&facts->matches[open]))
        open++;
    return 1 + (random_below(dice, 3) ? open - before_open
                                      : random_below(dice, facts->match_count + 1));
}

static int last_ruled(const Tournament *facts) {
    int number = facts->match_count;
    while (number > 1 && facts->matches[number - 1].ruling == ENDING_NONE)
        number--;
    return number;
}

static char *fill_in(const char *request, const Tournament *facts, Random *dice) {
    Buffer text = {0};
    char team = (char)('a' + random_below(dice, TEAMS));
    buffer_add(&text, "{'command': ");
    for (const char *at = request; *at; at++)
        if (*at == 'T' || *at == 'U')
            buffer_format(&text, "%c", *at == 'T' ? team : 'a' + random_below(dice, TEAMS));
        else if (*at == 'P' || *at == 'Q')
            buffer_format(&text, "%c%d", team, random_below(dice, MOST_MEMBERS));
        else if (*at == 'M' || *at == 'L')
            buffer_add_number(&text, any_match(facts, *at == 'L', dice));
        else if (*at == 'F')
            buffer_add_number(&text, last_ruled(facts));
        else if (*at == 'R')
            buffer_add_number(&text, 1 + random_below(dice, 3));
        else
            buffer_add_char(&text, *at);
    buffer_add(&text, "}");
    return buffer_take(&text);
}

static char *describe(const Tournament *facts) {
    Buffer text = {0};
    for (const Match *match = facts->matches; match < facts->matches + facts->match_count; match++)
        buffer_format(&text, "%s-%s %d %d:%d, ", facts->entries[match->entries[0]].name,
                      match_is_bye(match) ? "" : facts->entries[match->entries[1]].name,
                      match->ending, match->score.wins[0], match->score.wins[1]);
    buffer_add(&text, ".");
    return buffer_take(&text);
}

static void check_tie(const Tournament *facts, const Match *tie) {
    const Match *boards = &facts->matches[tie_first_match(&facts->rules, tie->number) - 1];
    int decided = 0;
    for (const Match *match = boards; match < boards + facts->rules.boards; match++) {
        decided += match_is_over(match) && match->ending != ENDING_BOTH_DEFAULTED;
        for (int side = 0; side < SIDES; side++) {
            int entry = match->entries[side];
            assert_ptr_equal(round_match_of(facts, match->round, entry), match);
            assert_true(match_is_over(match) || facts->entries[entry].status == ENTRY_ACTIVE);
        }
    }
    assert_true(tie->boards.points[0] + tie->boards.points[1] == (float)decided);
}

static void check_ties(const Tournament *facts) {
    Teams teams = teams_of(facts);
    assert_int_equal(teams_find_stray_match(facts, &teams), 0);
    bool is_by_round = format_traits(facts->rules.format)->depends_on_results;
    for (int i = 0; i < teams.field.match_count; i++) {
        const Match *tie = &teams.field.matches[i];
        if (!match_is_bye(tie))
            check_tie(facts, tie);
        assert_true(match_is_over(tie) || !is_by_round ||
                    tie->round == tournament_last_round(facts));
    }
    teams_free(&teams);
}

static void open_event(Fixture *f, int seed, Random *dice) {
    static const char *const formats[] = {"round-robin", "swiss\nrounds = 3",
                                          "knockout\nthird_place = yes"};
    int boards = 2 + random_below(dice, 2), teams = TEAMS - random_below(dice, 2);
    Buffer text = {0};
    buffer_format(&text, "name = cup %d\nformat = %s\nboards = %d\nrounds_by_hand = %s\n", seed,
                  formats[seed % COUNT_OF(formats)], boards, seed % 2 ? "yes" : "no");
    buffer_add(&text, "best_of = 1\non_paper = yes\n");
    for (int team = 'a'; team < 'a' + teams; team++)
        for (int member = boards + random_below(dice, 2); member > 0; member--)
            buffer_format(&text, "[human %c%d]\nclub = %c\n", team, member - 1, team);
    open_cup(f, text.data, 0);
    buffer_free(&text);
}

/* The last few in the list need a round without results, so an event begins with them. */
static int any_kind(int step, Random *dice) {
    enum { EARLY_KINDS = 6 };
    if (step < EARLY_KINDS)
        return COUNT_OF(requests) - 1 - random_below(dice, EARLY_KINDS);
    return random_below(dice, 3) ? random_below(dice, COUNT_OF(requests)) : 0;
}

static void meddle(Fixture *f, int seed, int kind, Random *dice) {
    char *request = fill_in(requests[kind], &f->cup.facts, dice), *before = describe(&f->cup.facts);
    bool is_done = try_edit(f, request);
    done_count[kind] += is_done;
    if (is_done && getenv("GOMOKUD_TRACE"))
        print_message("%d: %s\n", seed, request);
    check_ties(&f->cup.facts);
    char *after = describe(&f->cup.facts);
    if (is_done && strcmp(before, after) != 0 && random_below(dice, 4) == 0) {
        edit(f, "{'command': 'undo'}");
        free(after);
        after = describe(&f->cup.facts);
        is_done = false;
    }
    if (!is_done && strcmp(before, after) != 0)
        fail_msg("seed %d: %s has left\n%s\nin place of\n%s", seed, request, after, before);
    free(request);
    free(before);
    free(after);
}

static void ties_stay_whole(void **state) {
    Fixture *f = *state;
    const char *asked = getenv("GOMOKUD_SEEDS");
    f->may_stall = true;
    assert_true(sql_script(f->store, "PRAGMA synchronous = OFF", &(Error){0}));
    for (int seed = 0; seed < (asked ? strtol(asked, NULL, 10) : 18); seed++) {
        Random dice = random_for((uint64_t)seed, 0, 0, "team edits");
        open_event(f, seed, &dice);
        for (int step = 0; step < STEPS; step++)
            meddle(f, seed, any_kind(step, &dice), &dice);
    }
    for (int kind = 0; kind < COUNT_OF(requests); kind++)
        if (!done_count[kind])
            fail_msg("never done: %s", requests[kind]);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(ties_stay_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
