#include "swiss_event.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/trf/trf.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/standings.h"
#include "words/words.h"

static Tournament parsed(const char *text) {
    Tournament tournament;
    Error error;
    TrfDetails details;
    if (!trf_parse("trf", text, &tournament, &details, &error))
        fail_msg("%s", words_english(&error.sentence).text);
    trf_details_free(&details);
    return tournament;
}

static char *written(const Tournament *tournament) {
    Buffer text = {0};
    Error error;
    assert_true(trf_write(tournament, "A\n001 cup", NULL, &text, &error));
    return buffer_take(&text);
}

static void assert_same_standings(const Tournament *a, const Tournament *b) {
    assert_int_equal(a->entry_count, b->entry_count);
    Standing *rows = standings_compute(a), *others = standings_compute(b);
    for (int i = 0; i < a->entry_count; i++) {
        const Standing *row = &rows[i], *other = &others[i];
        assert_string_equal(a->entries[row->entry].name, b->entries[other->entry].name);
        assert_true(row->rank == other->rank && row->points == other->points &&
                    row->wins == other->wins && row->draws == other->draws &&
                    row->losses == other->losses && row->stake == other->stake &&
                    row->elo == other->elo);
        assert_memory_equal(row->tiebreaks, other->tiebreaks, sizeof row->tiebreaks);
    }
    free(rows), free(others);
}

static Tournament varied_event(int seed) {
    static const Format formats[] = {FORMAT_SWISS, FORMAT_ROUND_ROBIN, FORMAT_KNOCKOUT};
    static const char *const names[] = {" a%41\"\t\r\n001 \xC2\x85", "=1+1",
                                        "Nguyễn Thị Ánh Nguyệt Nguyễn Thị Ánh Nguyệt 1",
                                        "Nguyễn Thị Ánh Nguyệt Nguyễn Thị Ánh Nguyệt 2", "\x01"};
    Error error;
    Random random = random_for(5, seed, 0, "event");
    Tournament tournament = event_with_troubles(&random, 15 + seed % 4, 4);
    tournament.rules.format = formats[seed % 3];
    tournament.rules.match.best_of = 3;
    tournament.rules.stake = 5;
    tournament.rules.third_place = true;
    if (seed % 2)
        tournament.rules.points = (MatchPoints){3, 1.25, 0.1};
    for (int i = 0; i < COUNT_OF(names); i++) {
        free(tournament.entries[i].name);
        tournament.entries[i].name = mem_text(names[i]);
    }
    for (int round = 0; round < 2 + seed % 5; round++) {
        event_play(&tournament, &random);
        assert_true(format_pair(&tournament, &error));
    }
    for (int i = 0; seed % 7 == 0 && i < tournament.match_count; i++)
        tournament.rules.format = FORMAT_IMPORTED, tournament.matches[i].round = 1;
    tournament.entries[6].status = ENTRY_DISQUALIFIED;
    return tournament;
}

static void every_format_reads_back_with_the_same_standings(void **state) {
    (void)state;
    for (int seed = 0; seed < 105; seed++) {
        Tournament tournament = varied_event(seed);
        char *text = written(&tournament);
        Tournament copy = parsed(text);
        assert_int_equal(copy.match_count, tournament.match_count);
        assert_same_standings(&tournament, &copy);
        tournament_free(&tournament), tournament_free(&copy);
        free(text);
    }
}

static void an_edited_cell_outweighs_its_note(void **state) {
    (void)state;
    Tournament tournament = event_of(2, 1);
    tournament_add_match(&tournament, 1, 0, 1)->score.wins[0] = 1;
    char *text = written(&tournament);
    strstr(text, "2 w 1")[4] = '=';
    strstr(text, "1 b 0")[4] = '=';
    Tournament copy = parsed(text);
    assert_int_equal(match_outcome(&copy.matches[0], 0), OUTCOME_DRAWN);
    tournament_free(&tournament), tournament_free(&copy);
    free(text);
}

static char *sheet(const char *first, const char *second) {
    return mem_format("012 Cup\r001    1      %-77s%s\r\n001    2      %-77s%s\n001    3", "Ann",
                      first, "Ann", second);
}

static void other_programs_files_are_read_leniently(void **state) {
    (void)state;
    char *text = sheet("   2 B w  0000 - u  0000 - h", "   1 W l");
    Tournament tournament = parsed(text);
    assert_string_equal(tournament.entries[1].name, "Ann (2)");
    assert_string_equal(tournament.entries[2].name, "Player 3");
    assert_true(tournament.matches[0].entries[1] == 0 && match_winner(&tournament.matches[0]) == 1);
    assert_true(tournament.match_count == 2 && tournament.matches[1].bye_points == 1);
    assert_true(numbers_contain(&tournament.entries[0].bye_rounds, 3));
    assert_true(format_is_finished(&tournament));
    tournament_free(&tournament);
    free(text);
}

/* Each of three rests once, and the third defaults against the first. */
static char *three_who_all_met(const char *heading) {
    static const char *const rows[][2] = {{"1.5", "0000 - Z     2 w =     3 b +"},
                                          {"1.5", "   3 w 1     1 b =  0000 - Z"},
                                          {"0.0", "   2 b 0  0000 - Z     1 w -"}};
    Buffer text = {0};
    buffer_format(&text, "%s\n", heading);
    for (int i = 0; i < COUNT_OF(rows); i++)
        buffer_format(&text, "001 %4d%72s%4s%7s%s\n", i + 1, "", rows[i][0], "", rows[i][1]);
    return buffer_take(&text);
}

static void a_file_says_whether_it_is_a_round_robin(void **state) {
    (void)state;
    static const struct {
        const char *heading;
        Format format;
        bool is_guessed;
    } cases[] = {{"092 Individual: Round-Robin", FORMAT_ROUND_ROBIN, false},
                 {"092 Berger", FORMAT_ROUND_ROBIN, false},
                 {"192 FIDE_ROUNDROBIN", FORMAT_ROUND_ROBIN, false},
                 {"092 Individual: Swiss-System", FORMAT_SWISS, false},
                 {"192 FIDE_DUTCH_2025", FORMAT_SWISS, false},
                 {"092 Individual", FORMAT_SWISS, true},
                 {"012 Robin's cup", FORMAT_SWISS, true}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char *text = three_who_all_met(cases[i].heading);
        Tournament tournament;
        TrfDetails details;
        assert_true(trf_parse("trf", text, &tournament, &details, &(Error){0}));
        assert_int_equal(tournament.rules.format, cases[i].format);
        assert_int_equal(details.format_remark.length > 0, cases[i].is_guessed);
        char *copy = written(&tournament);
        assert_non_null(strstr(copy, cases[i].format == FORMAT_SWISS ? "\n092 Swiss System\r"
                                                                     : "\n092 Round Robin\r"));
        tournament_free(&tournament);
        trf_details_free(&details), free(copy), free(text);
    }
}

static void a_round_robins_byes_and_walkovers_bring_no_dummy(void **state) {
    (void)state;
    char *text = three_who_all_met("092 Round Robin");
    Tournament tournament = parsed(text);
    Standing *rows = standings_compute(&tournament);
    for (int i = 0; i < 2; i++)
        assert_float_equal(rows[i].tiebreaks[CRITERION_BERGER], 0.75, 1e-6);
    assert_int_equal(tournament.matches[0].bye, BYE_REST);
    assert_true(format_is_finished(&tournament));
    tournament_free(&tournament);
    free(rows), free(text);
}

static void faults_are_reported_by_line(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"   2 w 1", "", "trf:2: player 1, round 1: he meets player 2, but line 3 does not"},
        {"   2 w 1", "   1 b 1", "result '1' does not go with his opponent's '1' on line 3"},
        {"   2 w 1", "   1 w 0", "has the colour w too"},
        {"", "   9 w 1", "trf:3: player 2, round 1: there is no player 9"},
        {"   1 w 1", "", "his own opponent"},
        {"", "  x1 w 1", "trf:3: round 1 should be like"},
        {"\n001    1", "", "trf:3: player 1 is already on line 2"},
        {"\n### gomokud match 1 1 7", "", "trf:3: this match note is damaged"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Tournament tournament;
        Error error;
        TrfDetails details;
        char *text = sheet(cases[i][0], cases[i][1]);
        assert_false(trf_parse("trf", text, &tournament, &details, &error));
        if (!strstr(words_english(&error.sentence).text, cases[i][2]))
            fail_msg("%s", words_english(&error.sentence).text);
        free(text);
    }
}

static void published_files_are_read(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int players, rounds;
        double best;
    } files[] = {
        {"dutch-5.trf", 5, 1, 1}, {"dutch-6.trf", 6, 2, 2}, {"dutch-60.trf", 60, 14, 10.5}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        char *text = event_data(files[i].name);
        Tournament tournament = parsed(text);
        Standing *rows = standings_compute(&tournament);
        assert_int_equal(tournament.entry_count, files[i].players);
        assert_int_equal(tournament.rules.rounds, files[i].rounds);
        assert_true(rows[0].points == files[i].best && tournament.entries[0].rating == 2720);
        tournament_free(&tournament);
        free(rows), free(text);
    }
}

static void a_request_and_its_answer_go_by_seed(void **state) {
    (void)state;
    Error error;
    Buffer text = {0};
    Numbers pairs = {0};
    Tournament tournament = event_of(4, 3);
    tournament.entries[2].rating = 2000;
    tournament.entries[3].first_round = 2;
    numbers_add(&tournament.entries[1].avoids, 2);
    assert_true(trf_write_request(&tournament, 3, &text, &error));
    assert_true(strstr(text.data, "XXP 3 1\r") && strstr(text.data, " 0.0    4  0000 - Z\r"));
    assert_true(trf_parse_answer("2\r\n2 1\r\n3 0\r\n", &tournament, &pairs, &error));
    assert_memory_equal(pairs.items, ((int[]){0, 2, 1, NO_ENTRY}), 4 * sizeof(int));
    static const char *const bad[] = {"", "2\n1 2", "1\n1 5", "1\n1 -2",
                                      "1\n1 99999999999999999999"};
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(trf_parse_answer(bad[i], &tournament, &pairs, &error));
    numbers_free(&pairs), buffer_free(&text), tournament_free(&tournament);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_reads_back_with_the_same_standings),
        cmocka_unit_test(an_edited_cell_outweighs_its_note),
        cmocka_unit_test(other_programs_files_are_read_leniently),
        cmocka_unit_test(a_file_says_whether_it_is_a_round_robin),
        cmocka_unit_test(a_round_robins_byes_and_walkovers_bring_no_dummy),
        cmocka_unit_test(faults_are_reported_by_line),
        cmocka_unit_test(published_files_are_read),
        cmocka_unit_test(a_request_and_its_answer_go_by_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
