#include "swiss_event.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/swiss/field.h"
#include "arbiter/tournament/swiss/swiss.h"
#include "words/words.h"

enum { IMPOSSIBLE = -1, MOST = 40 };

/* `expected` is "0-3" for each match and "4." for each bye. The better seed then wins. */
static void assert_round(Tournament *tournament, const char *expected) {
    Error error;
    Buffer text = {0};
    int known = tournament->match_count;
    assert_true(format_pair(tournament, &error));
    for (Match *match = tournament->matches + known; known < tournament->match_count;
         known++, match++) {
        buffer_format(&text, "%d", match->entries[0]);
        if (match_is_bye(match)) {
            buffer_add(&text, ". ");
            continue;
        }
        buffer_format(&text, "-%d ", match->entries[1]);
        match->score.wins[match->entries[1] < match->entries[0]] = match->rules.best_of;
    }
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

static void halves_meet_within_score_groups_and_take_turns_to_open(void **state) {
    (void)state;
    Tournament tournament = event_of(8, 0);
    tournament.rules.last_best_of = (ShortList){1, {5}};
    assert_round(&tournament, "0-4 5-1 2-6 7-3 ");
    assert_round(&tournament, "3-0 1-2 4-7 6-5 ");
    assert_int_equal(tournament.matches[7].rules.best_of, 1);
    assert_round(&tournament, "0-1 2-4 5-3 7-6 ");
    assert_int_equal(tournament.matches[8].rules.best_of, 5);
    assert_true(format_is_finished(&tournament));
    tournament_free(&tournament);
}

static void byes_have_their_points_and_late_entries_add_no_round(void **state) {
    (void)state;
    Tournament tournament = event_of(6, 0);
    tournament.rules.points.win = 3;
    tournament.entries[4].first_round = tournament.entries[5].first_round = 2;
    numbers_add(&tournament.entries[0].bye_rounds, 1);
    assert_round(&tournament, "1-2 3. 0. ");
    assert_true(tournament.matches[1].bye_points == 3 && tournament.matches[2].bye_points == 0.5);
    assert_int_equal(swiss_rounds(&tournament), 2);
    tournament_free(&tournament);
}

static void an_impossible_round_is_named_with_its_cause(void **state) {
    (void)state;
    Error error;
    Tournament tournament = event_of(2, 2);
    assert_round(&tournament, "0-1 ");
    assert_false(format_pair(&tournament, &error));
    assert_string_equal(words_english(&error.sentence).text,
                        "round 2 cannot be paired: p0 has already met, or must not "
                        "meet, every other player");
    tournament.entries[0].status = ENTRY_WITHDRAWN;
    assert_false(format_pair(&tournament, &error));
    assert_non_null(strstr(words_english(&error.sentence).text, "at least two players"));
    assert_int_equal(tournament.match_count, 1);
    tournament_free(&tournament);
}

static int64_t cheapest(const SwissField *field, unsigned waiting) {
    int64_t best = waiting ? IMPOSSIBLE : 0;
    for (int lower = 0; waiting && lower < field->count; lower++) {
        int upper = __builtin_ctz(waiting);
        if (lower == upper || !(waiting >> lower & 1) || !swiss_may_meet(field, upper, lower))
            continue;
        int64_t rest = cheapest(field, waiting & ~(1U << upper | 1U << lower));
        if (rest != IMPOSSIBLE &&
            (best == IMPOSSIBLE || rest + swiss_cost(field, upper, lower) < best))
            best = rest + swiss_cost(field, upper, lower);
    }
    return best;
}

/* Takes out the lowest player with whose bye the rest can be paired, and returns his place. */
static int take_out_bye(SwissField *field) {
    for (int place = field->count - 1; place >= 0; place--) {
        swiss_field_take_out(field, place);
        if (!field->players[field->count].had_bye &&
            cheapest(field, (1U << field->count) - 1) != IMPOSSIBLE)
            return place;
        swiss_field_put_back(field, place);
    }
    return IMPOSSIBLE;
}

static int64_t cost_of(const SwissField *field, const Numbers *pairs) {
    int places[MOST];
    int64_t total = 0;
    for (int place = 0; place < field->count; place++)
        places[field->players[place].entry] = place;
    for (int i = 0; i < field->count; i += SIDES) {
        int a = places[pairs->items[i]], b = places[pairs->items[i + 1]];
        total += a < b ? swiss_cost(field, a, b) : swiss_cost(field, b, a);
    }
    return total;
}

static bool check_against_brute_force(const Tournament *tournament, int round) {
    SwissField field = swiss_field_new(tournament, round);
    Numbers pairs = {0};
    bool found = swiss_choose_pairs(&field, 0, &pairs);
    int bye = field.count % 2 ? take_out_bye(&field) : IMPOSSIBLE;
    int64_t best = cheapest(&field, (1U << field.count) - 1);
    assert_int_equal(found, best != IMPOSSIBLE);
    if (found)
        assert_int_equal(cost_of(&field, &pairs), best);
    if (bye != IMPOSSIBLE) {
        assert_int_equal(pairs.items[field.count], field.players[field.count].entry);
        swiss_field_put_back(&field, bye);
    }
    numbers_free(&pairs);
    swiss_field_free(&field);
    return found;
}

static void small_fields_get_the_best_round_whenever_there_is_one(void **state) {
    (void)state;
    int dead_ends = 0;
    for (int seed = 0; seed < 500; seed++) {
        Error error;
        Random random = random_for(2, seed, 0, "event");
        Tournament tournament = event_with_troubles(&random, 3 + seed % 9, 3 + seed % 8);
        for (bool found = true; found && !format_is_finished(&tournament);) {
            found = check_against_brute_force(&tournament, tournament_last_round(&tournament) + 1);
            assert_int_equal(format_pair(&tournament, &error), found);
            event_play(&tournament, &random);
            dead_ends += !found;
        }
        tournament_free(&tournament);
    }
    assert_in_range(dead_ends, 50, 450);
}

static void small_fields_can_play_until_all_have_met(void **state) {
    (void)state;
    for (int seed = 0; seed < 200; seed++) {
        Error error;
        int players = 3 + seed % 10;
        Random random = random_for(3, seed, 0, "event");
        Tournament tournament = event_of(players, players - 1 + players % 2);
        for (; !format_is_finished(&tournament); event_play(&tournament, &random))
            assert_true(format_pair(&tournament, &error));
        tournament_free(&tournament);
    }
}

/* `left` is the first round that each entry must miss after withdrawing, or 0. */
static void assert_legal(const Tournament *tournament, const int *left) {
    int met[MOST][MOST] = {0}, seen[MOST][MOST] = {0};
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++) {
            int own = match->entries[side], other = match->entries[1 - side];
            const Entry *entry = &tournament->entries[own];
            bool is_requested = match_is_bye(match) && match->bye == BYE_REQUESTED;
            seen[own][match->round]++;
            assert_int_equal(is_requested, numbers_contain(&entry->bye_rounds, match->round));
            assert_false(numbers_contain(&entry->avoids, other));
            assert_true(is_requested || ++met[own][match_is_bye(match) ? own : other] == 1);
        }
    }
    for (int own = 0; own < tournament->entry_count; own++) {
        const Entry *entry = &tournament->entries[own];
        for (int round = 1; round <= tournament->rules.rounds; round++)
            assert_int_equal(seen[own][round],
                             round >= entry->first_round &&
                                 (!entry->last_round || round <= entry->last_round) &&
                                 (!left[own] || round < left[own]));
    }
}

static void a_thousand_events_break_no_rule(void **state) {
    (void)state;
    for (int seed = 0; seed < 1000; seed++) {
        Error error;
        int left[MOST] = {0}, players = 24 + seed % 16;
        Random random = random_for(4, seed, 0, "event");
        Tournament tournament = event_with_troubles(&random, players, 4 + seed % 4);
        while (!format_is_finished(&tournament)) {
            assert_true(format_pair(&tournament, &error));
            event_play(&tournament, &random);
            int leaver = random_below(&random, players);
            tournament.entries[leaver].status = ENTRY_WITHDRAWN;
            left[leaver] = left[leaver] ? left[leaver] : tournament_last_round(&tournament) + 1;
        }
        assert_legal(&tournament, left);
        tournament_free(&tournament);
    }
}

static void a_large_field_looks_further_when_no_near_opponent_will_do(void **state) {
    (void)state;
    Error error;
    Tournament tournament = event_of(1002, 1);
    for (int other = 1; other < 1002; other++)
        if (other != 560)
            numbers_add(&tournament.entries[0].avoids, other);
    assert_true(format_pair(&tournament, &error));
    assert_int_equal(tournament.matches[0].entries[1], 560);
    tournament_free(&tournament);
}

static void an_outside_round_is_checked(void **state) {
    (void)state;
    static struct {
        int count, items[6];
        const char *fault;
    } cases[] = {
        {6, {0, 2, 1, 4, 3, -1}, "p0 met p2 in round 1"},
        {6, {0, 1, 2, 3, 4, -1}, "p4 had the bye in round 1"},
        {4, {0, 1, 2, 4}, "p3 is left out"},
        {6, {0, 1, 2, 4, 3, 0}, "p0 is paired more than once"},
        {6, {0, 1, 2, 4, 3, 5}, "p5 does not play this round"},
        {6, {0, 1, 2, -1, 3, -1}, "it gives 2 byes"},
        {6, {0, 1, 2, 4, -1, 3}, "pair 3 has no first player"},
        {6, {0, 1, 4, 3, 2, -1}, "p3 must not meet p4"},
    };
    Error error;
    Tournament tournament = event_of(6, 2);
    tournament.entries[5].status = ENTRY_WITHDRAWN;
    numbers_add(&tournament.entries[3].avoids, 4);
    assert_round(&tournament, "0-2 3-1 4. ");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_false(
            swiss_add_round(&tournament, &(Numbers){cases[i].count, cases[i].items}, &error));
        assert_string_equal(words_english(&error.sentence).text, cases[i].fault);
    }
    assert_true(swiss_add_round(&tournament, &(Numbers){6, (int[]){1, 0, 2, 4, 3, -1}}, &error));
    assert_int_equal(tournament.match_count, 6);
    tournament_free(&tournament);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halves_meet_within_score_groups_and_take_turns_to_open),
        cmocka_unit_test(byes_have_their_points_and_late_entries_add_no_round),
        cmocka_unit_test(an_impossible_round_is_named_with_its_cause),
        cmocka_unit_test(small_fields_get_the_best_round_whenever_there_is_one),
        cmocka_unit_test(small_fields_can_play_until_all_have_met),
        cmocka_unit_test(a_thousand_events_break_no_rule),
        cmocka_unit_test(a_large_field_looks_further_when_no_near_opponent_will_do),
        cmocka_unit_test(an_outside_round_is_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
