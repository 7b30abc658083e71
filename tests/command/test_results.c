/* Entering and correcting results, and what follows for the match and for later rounds. */
#include <string.h>

#include "fixture.h"
#include "report/games/record.h"

#define FIVE "h8 a1 i8 a2 j8 a3 k8 b1 l8"
#define GAMES "SELECT number, void, result, reason FROM game ORDER BY id"
#define CORRECTIONS "SELECT match, game, field, old_value, new_value, reason FROM correction"

static void expect_in_record(Fixture *f, int64_t id, const char *words) {
    GameRecord record;
    Error error;
    Buffer line = {0};
    assert_true(store_load_game(f->store, id, &record, &error));
    assert_true(
        record_write_json(&record, (RecordContext){"cup", .facts = &f->cup.facts}, &line, &error));
    if (!strstr(line.data, words))
        fail_msg("%s is not in %s", words, line.data);
    buffer_free(&line);
    game_record_free(&record);
}

static void a_result_alone_follows_the_winner_whoever_had_black(void **state) {
    Fixture *f = *state;
    open_cup(f, "best_of = 5", 2);
    edit(f, "{'command':'game','match':1,'winner':'A'}");
    edit(f, "{'command':'game','match':1,'winner':'A'}");
    edit(f, "{'command':'game','match':1,'winner':'B','black':'B','game':3}");
    expect_rows(f, "SELECT opener_side, black_side, result FROM game", "0|0|1-0;1|1|0-1;0|1|1-0");
    expect_refusal(f, 409, "is game 4", "{'command':'game','match':1,'winner':'B','game':3}");
    expect_refusal(f, 404, "no player", "{'command':'game','match':1,'winner':'1-0'}");
    expect_refusal(f, 404, "no match 2", "{'command':'game','match':2,'winner':'A'}");
    expect_refusal(f, 400, "needs", "{'command':'game','match':1}");
    play(f, 1, "f");
    expect_refusal(f, 409, "is over", "{'command':'game','match':1,'winner':'A'}");
}

static void moves_are_judged(void **state) {
    Fixture *f = *state;
    open_cup(f, "", 2);
    expect_refusal(f, 409, "contradict",
                   "{'command':'game','match':1,'winner':'B','moves':'" FIVE "'}");
    expect_refusal(f, 400, "who had Black", "{'command':'game','match':1,'moves':'" FIVE "'}");
    expect_refusal(f, 409, "move 2, h8, is refused: that point is taken",
                   "{'command':'game','match':1,'winner':'A','moves':'h8 h8'}");
    expect_refusal(f, 409, "move 10, c1, is refused: the game is over",
                   "{'command':'game','match':1,'winner':'A','moves':'" FIVE " c1'}");
    expect_refusal(f, 409, "do not end", "{'command':'game','match':1,'black':'A','moves':'h8'}");
    edit(f, "{'command':'game','match':1,'black':'B','moves':'" FIVE "'}");
    edit(f, "{'command':'game','match':1,'winner':'Draw','moves':'1. H8, i9\\r\\n2. j10'}");
    expect_rows(f, GAMES, "1|0|1-0|five;2|0|1/2-1/2|recorded");
    expect_in_record(f, 1, "\"black\": \"B\"");
    expect_in_record(f, 2, "[\"h8\", \"i9\", \"j10\"]");
    assert_int_equal(match_at(f, 1)->score.wins[1], 1);
}

static void a_paper_game_takes_the_place_of_an_unfinished_one(void **state) {
    Fixture *f = *state;
    open_cup(f, "opening = standard", 2);
    begin_game(f, 1, 1, "[[0,5,\"h8\"]]");
    play(f, 1, "s");
    expect_rows(f, GAMES, "1|1|*|open;1|0|0-1|recorded");
    expect_rows(f, CORRECTIONS, "1|1|result|*|void|by the organiser");
}

static void a_correction_keeps_the_moves_and_the_old_result(void **state) {
    Fixture *f = *state;
    open_cup(f, "", 2);
    edit(f, "{'command':'game','match':1,'winner':'A','moves':'" FIVE "'}");
    expect_refusal(f, 400, "reason", "{'command':'correct','match':1,'game':1,'winner':'B'}");
    expect_refusal(f, 409, "already",
                   "{'command':'correct','match':1,'game':1,'winner':'A','reason':'x'}");
    expect_refusal(f, 404, "no finished game 2",
                   "{'command':'correct','match':1,'game':2,'winner':'A','reason':'x'}");
    edit(f, "{'command':'correct','match':1,'game':1,'winner':'B','reason':'helped'}");
    expect_rows(f, CORRECTIONS " WHERE made_at > 0", "1|1|result|1-0 five|0-1 organiser|helped");
    expect_in_record(f, 1, "\"k8\", \"b1\", \"l8\"]");
    expect_in_record(f, 1, "\"result\": \"0-1\", \"reason\": \"organiser\"");
    expect_rows(f, "SELECT first_wins, second_wins FROM matches", "0|1");
}

static void surplus_games_are_void_until_the_match_comes_to_them_again(void **state) {
    Fixture *f = *state;
    open_cup(f, "best_of = 3", 2);
    play(f, 1, "fss");
    edit(f, "{'command':'correct','match':1,'game':2,'winner':'A','reason':'x'}");
    expect_rows(f, "SELECT number FROM game WHERE void", "3");
    expect_rows(f, "SELECT winner, games FROM matches", "A|2");
    edit(f, "{'command':'correct','match':1,'game':1,'winner':'draw','reason':'x'}");
    expect_rows(f, "SELECT number, void FROM game ORDER BY id", "1|0;2|0;3|0");
    expect_rows(f, "SELECT finished, first_score, second_score FROM matches", "1|1.5|1.5");
}

static void a_score_closes_a_match_until_it_is_reopened(void **state) {
    Fixture *f = *state;
    open_cup(f, "", 2);
    expect_refusal(f, 409, "cannot end", "{'command':'score','match':1,'first':6,'second':0}");
    expect_refusal(f, 409, "cannot end", "{'command':'score','match':1,'first':4,'second':3}");
    expect_refusal(f, 409, "neither", "{'command':'reopen','match':1}");
    play(f, 1, "f");
    begin_game(f, 1, 2, "[]");
    edit(f, "{'command':'score','match':1,'first':5,'second':3}");
    edit(f, "{'command':'score','match':1,'first':2,'second':4,'draws':2,'reason':'swapped'}");
    expect_rows(f, "SELECT winner, first_score, second_score FROM matches", "B|3.0|5.0");
    expect_rows(f, CORRECTIONS " WHERE id = 2",
                "1||score|5-3, closed|2-4, 2 drawn, closed|swapped");
    expect_refusal(f, 409, "entered score",
                   "{'command':'correct','match':1,'game':1,'winner':'B','reason':'x'}");
    edit(f, "{'command':'reopen','match':1}");
    expect_rows(f, "SELECT finished, first_wins, second_wins FROM matches", "0|1|0");
    expect_rows(f, GAMES, "1|0|1-0|recorded;2|1|*|open");
}

static void a_forfeit_takes_the_match_or_only_its_game(void **state) {
    Fixture *f = *state;
    open_cup(f, "", 2);
    begin_game(f, 1, 1, "[[0,5,\"h8 i9 j10\"],[1,5,\"choose:black\"]]");
    edit(f, "{'command':'forfeit','match':1,'player':'A','scope':'game'}");
    expect_in_record(f, 1, "\"black\": \"B\"");
    expect_in_record(f, 1, "[\"h8\", \"i9\", \"j10\"]");
    edit(f, "{'command':'forfeit','match':1,'player':'both','scope':'game'}");
    expect_rows(f, GAMES, "1|0|1-0|organiser;2|0|0-0|organiser");
    edit(f, "{'command':'forfeit','match':1,'player':'B'}");
    expect_rows(f, "SELECT winner FROM matches", "A");
    expect_refusal(f, 409, "already", "{'command':'forfeit','match':1,'player':'B'}");
    edit(f, "{'command':'forfeit','match':1,'player':'both'}");
    assert_int_equal(match_at(f, 1)->ending, ENDING_BOTH_DEFAULTED);
}

static void reopening_forgives_an_absence_but_not_a_withdrawal(void **state) {
    Fixture *f = *state;
    open_cup(f, "best_of = 1", 2);
    play(f, 1, "f");
    run_sql(f, "UPDATE game SET reason = 'absent'; UPDATE pairing SET ending = 'second-defaulted'");
    edit(f, "{'command':'reopen','match':1}");
    expect_rows(f, "SELECT finished, games FROM matches", "0|0");
    edit(f, "{'command':'withdraw','player':'B'}");
    expect_refusal(f, 409, "B is withdrawn", "{'command':'reopen','match':1}");
}

static void an_annulled_game_is_kept_void_and_its_number_is_free_again(void **state) {
    Fixture *f = *state;
    open_cup(f, "best_of = 3", 2);
    play(f, 1, "fsf");
    edit(f, "{'command':'annul','match':1,'game':1,'reason':'wrong match'}");
    expect_rows(f, "SELECT finished, first_wins, second_wins FROM matches", "0|1|1");
    expect_rows(f, CORRECTIONS, "1|1|result|1-0|void|wrong match");
    expect_refusal(f, 404, "no finished game 1", "{'command':'annul','match':1,'game':1}");
    play(f, 1, "s");
    expect_rows(f, "SELECT number, void FROM game ORDER BY id", "1|1;2|0;3|1;1|0");
    expect_rows(f, "SELECT finished, first_wins, second_wins FROM matches", "1|0|2");
}

static void extra_games_do_not_stand_in_for_an_annulled_one(void **state) {
    Fixture *f = *state;
    open_cup(f, "format = knockout\ngames = 2\nextra_games = 4", 2);
    play(f, 1, "fsfsss");
    edit(f, "{'command':'annul','match':1,'game':2}");
    expect_rows(f, "SELECT finished, first_wins, second_wins FROM matches", "0|1|0");
    play(f, 1, "s");
    expect_rows(f, "SELECT finished, first_wins, second_wins FROM matches", "1|2|4");
}

static void no_game_is_annulled_under_a_ruling_or_a_later_round(void **state) {
    Fixture *f = *state;
    open_cup(f, "format = swiss\nbest_of = 3", 4);
    play(f, 1, "ff");
    play(f, 2, "f");
    edit(f, "{'command':'forfeit','match':2,'player':'first'}");
    expect_refusal(f, 409, "is forfeited", "{'command':'annul','match':2,'game':1}");
    edit(f, "{'command':'score','match':2,'first':2,'second':0}");
    expect_refusal(f, 409, "entered score", "{'command':'annul','match':2,'game':1}");
    play(f, 3, "f");
    expect_refusal(f, 409, "round 2 has begun", "{'command':'annul','match':1,'game':2}");
    expect_rows(f, "SELECT count(*) FROM game WHERE void", "0");
}

static void a_knockout_winner_changes_only_before_the_next_round(void **state) {
    Fixture *f = *state;
    const char *turn = "{'command':'correct','match':1,'game':3,'winner':'A','reason':'x'}";
    open_cup(f, "format = knockout\nbest_of = 3\nopening = standard", 4);
    play(f, 1, "fsf");
    play(f, 2, "ff");
    expect_round(f, 2, "A-B");
    begin_game(f, 3, 1, "[]");
    edit(f, "{'command':'correct','match':1,'game':3,'winner':'D','reason':'x'}");
    expect_round(f, 2, "B-D");
    numbers_add(&f->begun, 3);
    expect_refusal(f, 409, "match 3 (B - D) has a game in progress", turn);
    numbers_free(&f->begun);
    begin_game(f, 3, 1, "[[0,5,\"h8\"]]");
    expect_refusal(f, 409, "a game in progress", turn);
    play(f, 3, "f");
    expect_refusal(f, 409, "change the winner of match 1 of round 1, but round 2 has begun", turn);
    expect_refusal(f, 409, "change the winner", "{'command':'forfeit','match':2,'player':'B'}");
    edit(f, "{'command':'correct','match':1,'game':1,'winner':'D','reason':'same winner'}");
    expect_round(f, 2, "B-D");
}

static void
a_swiss_result_changes_but_its_match_does_not_reopen_after_the_next_round(void **state) {
    Fixture *f = *state;
    open_cup(f, "format = swiss\nbest_of = 1\nrounds = 3", 4);
    edit(f, "{'command':'game','match':1,'winner':'A'}");
    edit(f, "{'command':'forfeit','match':2,'player':'D'}");
    const char *opponent = "SELECT iif(first = 'A', second, first) FROM matches"
                           " WHERE round = 2 AND 'A' IN (first, second)";
    expect_rows(f, opponent, "B");
    edit(f, "{'command':'correct','match':1,'game':1,'winner':'C','reason':'x'}");
    expect_rows(f, opponent, "D");
    edit(f, "{'command':'reopen','match':2}");
    expect_round(f, 2, "");
    edit(f, "{'command':'forfeit','match':2,'player':'D'}");
    play(f, 3, "f");
    expect_refusal(f, 409, "reopen match 2 of round 1", "{'command':'reopen','match':2}");
    edit(f, "{'command':'correct','match':1,'game':1,'winner':'A','reason':'x'}");
    expect_rows(f, opponent, "D");
}

enum { MOST = 12 };
typedef bool Endings[MOST][MOST][MOST];

static void mark_endings(Match match, Endings seen, Endings ends) {
    const Score *score = &match.score;
    if (seen[score->wins[0]][score->wins[1]][score->draws])
        return;
    seen[score->wins[0]][score->wins[1]][score->draws] = true;
    ends[score->wins[0]][score->wins[1]][score->draws] = match_is_over(&match);
    for (Result result = RESULT_BLACK_WINS; !match_is_over(&match) && result <= RESULT_DRAW;
         result++) {
        Match next = match;
        score_add(&next.score, result, 0);
        mark_endings(next, seen, ends);
    }
}

static void check_final_scores(MatchRules rules) {
    Endings seen = {0}, ends = {0};
    mark_endings((Match){.entries = {0, 1}, .rules = rules}, seen, ends);
    for (int i = 0; i < MOST * MOST * MOST; i++) {
        Score score = {.wins = {i % MOST, i / MOST % MOST}, .draws = i / MOST / MOST};
        assert_int_equal(match_can_end_on(rules, score),
                         ends[score.wins[0]][score.wins[1]][score.draws]);
    }
}

static void the_possible_scores_are_those_that_play_reaches(void **state) {
    (void)state;
    for (int length = 1; length <= 3; length++) {
        for (int extra = -1; extra <= 5; extra++) {
            MatchRules rules = {length, 0, DRAWS_HALF, extra >= 0, extra > 0 ? extra : 0};
            check_final_scores(rules);
            rules.draws = DRAWS_REPLAY;
            check_final_scores(rules);
            rules.games = 2 * length;
            check_final_scores(rules);
        }
    }
    check_final_scores((MatchRules){.best_of = 9});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_result_alone_follows_the_winner_whoever_had_black),
        FIXTURE_TEST(moves_are_judged),
        FIXTURE_TEST(a_paper_game_takes_the_place_of_an_unfinished_one),
        FIXTURE_TEST(a_correction_keeps_the_moves_and_the_old_result),
        FIXTURE_TEST(surplus_games_are_void_until_the_match_comes_to_them_again),
        FIXTURE_TEST(a_score_closes_a_match_until_it_is_reopened),
        FIXTURE_TEST(a_forfeit_takes_the_match_or_only_its_game),
        FIXTURE_TEST(reopening_forgives_an_absence_but_not_a_withdrawal),
        FIXTURE_TEST(an_annulled_game_is_kept_void_and_its_number_is_free_again),
        FIXTURE_TEST(extra_games_do_not_stand_in_for_an_annulled_one),
        FIXTURE_TEST(no_game_is_annulled_under_a_ruling_or_a_later_round),
        FIXTURE_TEST(a_knockout_winner_changes_only_before_the_next_round),
        FIXTURE_TEST(a_swiss_result_changes_but_its_match_does_not_reopen_after_the_next_round),
        cmocka_unit_test(the_possible_scores_are_those_that_play_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
