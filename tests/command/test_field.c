/* Changing who plays, and whom. */
#include "fixture.h"

#define SWISS "format = swiss\nbest_of = 1\nrounds = 3\n"
#define ROUND_ROBIN "format = round-robin\nbest_of = 1\n"

static void a_late_entry_is_taken_where_there_is_room(void **state) {
    Fixture *f = *state;
    open_cup(f, "format = swiss\nbest_of = 1\nrounds = 1", 2);
    edit(f, "{'command':'enter','player':' Bi\\u0300nh ','rating':1850,'club':'Huế'}");
    expect_rows(f, "SELECT name, rating, club, checked_in FROM entry WHERE position = 3",
                "Bình|1850|Huế|1");
    expect_refusal(f, 409, "entered already", "{'command':'enter','player':'Bình'}");
    edit(f, "{'command':'repair'}");
    expect_rows(f, "SELECT count(*) FROM pairing WHERE 3 IN (first, second)", "1");
    play(f, 1, "f");
    expect_refusal(f, 409, "no round is left", "{'command':'enter','player':'D'}");
}

static void a_drawn_bracket_is_closed(void **state) {
    Fixture *f = *state;
    open_cup(f, "format = knockout\nbest_of = 1", 4);
    expect_refusal(f, 409, "bracket", "{'command':'enter','player':'E'}");
    expect_refusal(f, 409, "higher seed", "{'command':'swap','player':'A','other':'D'}");
    edit(f, "{'command':'swap','player':'A','other':'C'}");
    expect_round(f, 1, "C-D A-B");
}

static void a_withdrawn_player_comes_back_and_a_disqualified_one_does_not(void **state) {
    Fixture *f = *state;
    open_cup(f, ROUND_ROBIN, 4);
    play(f, 1, "f");
    edit(f, "{'command':'withdraw','player':'A','reason':'ill'}");
    expect_rows(f, "SELECT sum(finished), sum(winner = 'A') FROM matches", "3|1");
    expect_rows(f, "SELECT entry, old_value, new_value, reason FROM correction",
                "1|active|withdrawn|ill");
    expect_refusal(f, 409, "`enter`", "{'command':'check-in','player':'A'}");
    edit(f, "{'command':'enter','player':'A'}");
    expect_rows(f, "SELECT sum(finished) FROM matches", "1");
    edit(f, "{'command':'disqualify','player':'A'}");
    expect_rows(f, "SELECT void FROM game", "1");
    expect_refusal(f, 409, "cancelled", "{'command':'score','match':1,'first':1,'second':0}");
    expect_refusal(f, 409, "cannot come back", "{'command':'enter','player':'A'}");
    expect_refusal(f, 404, "no player", "{'command':'withdraw','player':'Z'}");
}

static void a_return_does_not_give_a_match_to_somebody_who_has_left(void **state) {
    Fixture *f = *state;
    open_cup(f, ROUND_ROBIN, 2);
    edit(f, "{'command':'withdraw','player':'A'}");
    edit(f, "{'command':'forfeit','match':1,'player':'B'}");
    edit(f, "{'command':'withdraw','player':'B'}");
    edit(f, "{'command':'enter','player':'B'}");
    expect_rows(f, "SELECT ending, winner FROM matches", "both-defaulted|");
}

static void disqualifying_an_excluded_player_reports_the_scores_that_it_voids(void **state) {
    Fixture *f = *state;
    open_cup(f, "format = round-robin\nbest_of = 3", 2);
    play(f, 1, "f");
    run_sql(f, "UPDATE entry SET status = 'excluded' WHERE name = 'A';"
               "UPDATE pairing SET ending = 'cancelled'");
    Edits edits = {1, .items = &(Edit){EDIT_DISQUALIFY, .player = "A"}};
    EditOutcome outcome = {0};
    Error error;
    assert_true(tournament_apply(f->store, f->cup.id, &edits, &outcome, &error));
    assert_int_equal(outcome.match_count, 1);
    assert_int_equal(score_games(&outcome.matches[0].match.score), 0);
    edit_outcome_free(&outcome);
}

static void a_swap_hands_no_forfeit_to_another_player(void **state) {
    Fixture *f = *state;
    open_cup(f, "format = knockout\nbest_of = 1", 4);
    edit(f, "{'command':'withdraw','player':'A'}");
    edit(f, "{'command':'enter','player':'A'}");
    expect_refusal(f, 409, "is forfeited", "{'command':'swap','player':'A','other':'C'}");
    edit(f, "{'command':'reopen','match':1}");
    edit(f, "{'command':'swap','player':'A','other':'C'}");
    expect_round(f, 1, "C-D A-B");
}

static void a_bye_pairs_an_untouched_round_again(void **state) {
    Fixture *f = *state;
    const char *byes = "SELECT round, first FROM matches WHERE bye = 'requested'";
    open_cup(f, SWISS, 5);
    edit(f, "{'command':'bye','player':'A','round':1}");
    expect_rows(f, byes, "1|A");
    edit(f, "{'command':'bye','player':'B','round':2}");
    edit(f, "{'command':'bye','player':'C','round':2}");
    edit(f, "{'command':'bye','player':'C','round':2,'undo':true}");
    expect_refusal(f, 409, "no round 4", "{'command':'bye','player':'C','round':4}");
    expect_refusal(f, 409, "sit out", "{'command':'swap','player':'A','other':'B'}");
    play(f, 1, "f");
    expect_refusal(f, 409, "has begun", "{'command':'bye','player':'C','round':1}");
    expect_refusal(f, 409, "has begun", "{'command':'repair'}");
    expect_refusal(f, 409, "has begun", "{'command':'swap','player':'B','other':'C'}");
    play(f, 2, "f");
    expect_rows(f, byes, "1|A;2|B");
}

static void a_swap_repeats_a_pairing_or_a_bye_only_by_force(void **state) {
    Fixture *f = *state;
    open_cup(f, SWISS, 3);
    edit(f, "{'command':'swap','player':'A','other':'C'}");
    expect_rows(f, "SELECT first FROM matches WHERE bye IS NOT NULL", "A");
    edit(f, "{'command':'game','match':1,'winner':'B'}");
    expect_rows(f, "SELECT first FROM matches WHERE round = 2 AND bye IS NOT NULL", "C");
    expect_refusal(f, 409, "in round 1; `force`", "{'command':'swap','player':'A','other':'C'}");
    edit(f, "{'command':'swap','player':'A','other':'C','force':true}");
    expect_rows(f, "SELECT first FROM matches WHERE bye IS NOT NULL", "A;A");
}

static void a_round_robin_can_change_only_sides(void **state) {
    Fixture *f = *state;
    open_cup(f, ROUND_ROBIN, 4);
    expect_refusal(f, 409, "repeat one meeting",
                   "{'command':'swap','player':'A','other':'B','force':true}");
    expect_refusal(f, 409, "round by round", "{'command':'repair'}");
    edit(f, "{'command':'swap','player':'A','other':'D'}");
    expect_round(f, 1, "D-A B-C");
    expect_rows(f, "SELECT match, old_value, new_value FROM correction", "1|A - D|D - A");
}

static void rounds_start_one_at_a_time(void **state) {
    Fixture *f = *state;
    const char *started = "SELECT started_round FROM tournament";
    open_cup(f, SWISS "rounds_by_hand = yes", 4);
    expect_refusal(f, 409, "round 1 comes first", "{'command':'start-round','round':2}");
    edit(f, "{'command':'start-round'}");
    expect_rows(f, started, "1");
    expect_refusal(f, 409, "not paired yet", "{'command':'start-round'}");
    edit(f, "{'command':'repair'}");
    expect_rows(f, started, "0");
    play(f, 1, "f");
    play(f, 2, "f");
    edit(f, "{'command':'start-round','round':2}");
    expect_refusal(f, 409, "started already", "{'command':'start-round','round':2}");
}

static void a_match_or_a_round_moves_to_paper_and_back(void **state) {
    Fixture *f = *state;
    const char *on_paper = "SELECT match FROM pairing WHERE on_paper";
    open_cup(f, ROUND_ROBIN, 4);
    run_sql(f, "UPDATE entry SET kind = 'engine' WHERE name = 'D'");
    edit(f, "{'command':'paper'}");
    edit(f, "{'command':'paper','round':2}");
    expect_rows(f, on_paper, "2;4");
    edit(f, "{'command':'paper','match':2,'undo':true}");
    expect_rows(f, on_paper, "4");
    expect_refusal(f, 409, "D is an engine", "{'command':'paper','match':1}");
    expect_refusal(f, 404, "round 9", "{'command':'paper','round':9}");
}

static void requests_are_checked_by_the_table(void **state) {
    Fixture *f = *state;
    expect_refusal(f, 400, "no parameter \"who\"", "{'command':'withdraw','who':'A'}");
    expect_refusal(f, 400, "needs the parameter", "{'command':'withdraw','player':null}");
    expect_refusal(f, 400, "player: ", "{'command':'withdraw','player':3}");
    expect_refusal(f, 400, "one line", "{'command':'withdraw','player':'A','reason':'a\\nb'}");
    expect_refusal(f, 400, "whole number", "{'command':'reopen','match':'1'}");
    expect_refusal(f, 400, "whole number", "{'command':'reopen','match':4294967297}");
    expect_refusal(f, 400, "true or false", "{'command':'paper','undo':1}");
    expect_refusal(f, 400, "above zero", "{'command':'add-time','player':'A','time':-5}");
    expect_refusal(f, 400, "absolute", "{'command':'backup','file':'copy.db'}");
    expect_refusal(f, 400, "an object", "{'command':'create','name':'x','settings':[]}");
    expect_refusal(f, 400, "item 2", "{'command':'create','name':'x','engines':['a',1]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_late_entry_is_taken_where_there_is_room),
        FIXTURE_TEST(a_drawn_bracket_is_closed),
        FIXTURE_TEST(a_withdrawn_player_comes_back_and_a_disqualified_one_does_not),
        FIXTURE_TEST(a_return_does_not_give_a_match_to_somebody_who_has_left),
        FIXTURE_TEST(disqualifying_an_excluded_player_reports_the_scores_that_it_voids),
        FIXTURE_TEST(a_swap_hands_no_forfeit_to_another_player),
        FIXTURE_TEST(a_bye_pairs_an_untouched_round_again),
        FIXTURE_TEST(a_swap_repeats_a_pairing_or_a_bye_only_by_force),
        FIXTURE_TEST(a_round_robin_can_change_only_sides),
        FIXTURE_TEST(rounds_start_one_at_a_time),
        FIXTURE_TEST(a_match_or_a_round_moves_to_paper_and_back),
        FIXTURE_TEST(requests_are_checked_by_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
