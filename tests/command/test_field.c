/* Changing who plays, and whom. */
#include "desk.h"

#define SWISS "format = swiss\nbest_of = 1\nrounds = 3\n"
#define ROUND_ROBIN "format = round-robin\nbest_of = 1\n"

static void a_late_entry_is_taken_where_there_is_room(void **state) {
    TestDesk *desk = *state;
    open_cup(desk, "format = swiss\nbest_of = 1\nrounds = 1", 2);
    amend(desk, "{'command':'enter','player':' Bi\\u0300nh ','rating':1850,'club':'Huế'}");
    expect_rows(desk, "SELECT name, rating, club, checked_in FROM entry WHERE position = 3",
                "Bình|1850|Huế|1");
    expect_refusal(desk, 409, "entered already", "{'command':'enter','player':'Bình'}");
    amend(desk, "{'command':'repair'}");
    expect_rows(desk, "SELECT count(*) FROM pairing WHERE 3 IN (first, second)", "1");
    play(desk, 1, "f");
    expect_refusal(desk, 409, "no round is left", "{'command':'enter','player':'D'}");
}

static void a_drawn_bracket_is_closed(void **state) {
    TestDesk *desk = *state;
    open_cup(desk, "format = knockout\nbest_of = 1", 4);
    expect_refusal(desk, 409, "bracket", "{'command':'enter','player':'E'}");
    expect_refusal(desk, 409, "higher seed", "{'command':'swap','player':'A','other':'D'}");
    amend(desk, "{'command':'swap','player':'A','other':'C'}");
    expect_round(desk, 1, "C-D A-B");
}

static void a_withdrawn_player_comes_back_and_a_disqualified_one_does_not(void **state) {
    TestDesk *desk = *state;
    open_cup(desk, ROUND_ROBIN, 4);
    play(desk, 1, "f");
    amend(desk, "{'command':'withdraw','player':'A','reason':'ill'}");
    expect_rows(desk, "SELECT sum(finished), sum(winner = 'A') FROM matches", "3|1");
    expect_rows(desk, "SELECT entry, old_value, new_value, reason FROM correction",
                "1|active|withdrawn|ill");
    expect_refusal(desk, 409, "`enter`", "{'command':'check-in','player':'A'}");
    amend(desk, "{'command':'enter','player':'A'}");
    expect_rows(desk, "SELECT sum(finished) FROM matches", "1");
    amend(desk, "{'command':'disqualify','player':'A'}");
    expect_rows(desk, "SELECT void FROM game", "1");
    expect_refusal(desk, 409, "cancelled", "{'command':'score','match':1,'first':1,'second':0}");
    expect_refusal(desk, 409, "cannot come back", "{'command':'enter','player':'A'}");
    expect_refusal(desk, 404, "no player", "{'command':'withdraw','player':'Z'}");
}

static void a_bye_pairs_an_untouched_round_again(void **state) {
    TestDesk *desk = *state;
    const char *byes = "SELECT round, first FROM matches WHERE bye = 'requested'";
    open_cup(desk, SWISS, 5);
    amend(desk, "{'command':'bye','player':'A','round':1}");
    expect_rows(desk, byes, "1|A");
    amend(desk, "{'command':'bye','player':'B','round':2}");
    amend(desk, "{'command':'bye','player':'C','round':2}");
    amend(desk, "{'command':'bye','player':'C','round':2,'undo':true}");
    expect_refusal(desk, 409, "no round 4", "{'command':'bye','player':'C','round':4}");
    expect_refusal(desk, 409, "sit out", "{'command':'swap','player':'A','other':'B'}");
    play(desk, 1, "f");
    expect_refusal(desk, 409, "has begun", "{'command':'bye','player':'C','round':1}");
    expect_refusal(desk, 409, "has begun", "{'command':'repair'}");
    expect_refusal(desk, 409, "has begun", "{'command':'swap','player':'B','other':'C'}");
    play(desk, 2, "f");
    expect_rows(desk, byes, "1|A;2|B");
}

static void a_swap_repeats_a_pairing_or_a_bye_only_by_force(void **state) {
    TestDesk *desk = *state;
    open_cup(desk, SWISS, 3);
    amend(desk, "{'command':'swap','player':'A','other':'C'}");
    expect_rows(desk, "SELECT first FROM matches WHERE bye IS NOT NULL", "A");
    amend(desk, "{'command':'game','match':1,'winner':'B'}");
    expect_rows(desk, "SELECT first FROM matches WHERE round = 2 AND bye IS NOT NULL", "C");
    expect_refusal(desk, 409, "in round 1; `force`", "{'command':'swap','player':'A','other':'C'}");
    amend(desk, "{'command':'swap','player':'A','other':'C','force':true}");
    expect_rows(desk, "SELECT first FROM matches WHERE bye IS NOT NULL", "A;A");
}

static void a_round_robin_can_change_only_sides(void **state) {
    TestDesk *desk = *state;
    open_cup(desk, ROUND_ROBIN, 4);
    expect_refusal(desk, 409, "repeat one meeting",
                   "{'command':'swap','player':'A','other':'B','force':true}");
    expect_refusal(desk, 409, "round by round", "{'command':'repair'}");
    amend(desk, "{'command':'swap','player':'A','other':'D'}");
    expect_round(desk, 1, "D-A B-C");
    expect_rows(desk, "SELECT match, old_value, new_value FROM correction", "1|A - D|D - A");
}

static void rounds_start_one_at_a_time(void **state) {
    TestDesk *desk = *state;
    const char *started = "SELECT started_round FROM tournament";
    open_cup(desk, SWISS "rounds_by_hand = yes", 4);
    expect_refusal(desk, 409, "round 1 comes first", "{'command':'start-round','round':2}");
    amend(desk, "{'command':'start-round'}");
    expect_rows(desk, started, "1");
    expect_refusal(desk, 409, "not paired yet", "{'command':'start-round'}");
    amend(desk, "{'command':'repair'}");
    expect_rows(desk, started, "0");
    play(desk, 1, "f");
    play(desk, 2, "f");
    amend(desk, "{'command':'start-round','round':2}");
    expect_refusal(desk, 409, "started already", "{'command':'start-round','round':2}");
}

static void a_match_or_a_round_moves_to_paper_and_back(void **state) {
    TestDesk *desk = *state;
    const char *on_paper = "SELECT match FROM pairing WHERE on_paper";
    open_cup(desk, ROUND_ROBIN, 4);
    run_sql(desk, "UPDATE entry SET kind = 'engine' WHERE name = 'D'");
    amend(desk, "{'command':'paper'}");
    amend(desk, "{'command':'paper','round':2}");
    expect_rows(desk, on_paper, "2;4");
    amend(desk, "{'command':'paper','match':2,'undo':true}");
    expect_rows(desk, on_paper, "4");
    expect_refusal(desk, 409, "D is an engine", "{'command':'paper','match':1}");
    expect_refusal(desk, 404, "round 9", "{'command':'paper','round':9}");
}

static void requests_are_checked_by_the_table(void **state) {
    TestDesk *desk = *state;
    expect_refusal(desk, 400, "no parameter \"who\"", "{'command':'withdraw','who':'A'}");
    expect_refusal(desk, 400, "needs the parameter", "{'command':'withdraw','player':null}");
    expect_refusal(desk, 400, "player: ", "{'command':'withdraw','player':3}");
    expect_refusal(desk, 400, "one line", "{'command':'withdraw','player':'A','reason':'a\\nb'}");
    expect_refusal(desk, 400, "whole number", "{'command':'reopen','match':'1'}");
    expect_refusal(desk, 400, "whole number", "{'command':'reopen','match':4294967297}");
    expect_refusal(desk, 400, "true or false", "{'command':'paper','undo':1}");
    expect_refusal(desk, 400, "above zero", "{'command':'add-time','player':'A','time':-5}");
    expect_refusal(desk, 400, "absolute", "{'command':'backup','file':'copy.db'}");
    expect_refusal(desk, 400, "an object", "{'command':'create','name':'x','settings':[]}");
    expect_refusal(desk, 400, "item 2", "{'command':'create','name':'x','engines':['a',1]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_late_entry_is_taken_where_there_is_room),
        DESK_TEST(a_drawn_bracket_is_closed),
        DESK_TEST(a_withdrawn_player_comes_back_and_a_disqualified_one_does_not),
        DESK_TEST(a_bye_pairs_an_untouched_round_again),
        DESK_TEST(a_swap_repeats_a_pairing_or_a_bye_only_by_force),
        DESK_TEST(a_round_robin_can_change_only_sides),
        DESK_TEST(rounds_start_one_at_a_time),
        DESK_TEST(a_match_or_a_round_moves_to_paper_and_back),
        DESK_TEST(requests_are_checked_by_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
