/* Reports and game records, to the letter. */
#include "fixture.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "report/games/record.h"
#include "report/phrases.h"
#include "report/report.h"
#include "store/field.h"
#include "words/words.h"

/* To free(). */
static char *report_as(Fixture *f, ReportFormat format) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    expect_done(f, report_write(f->store, f->id, format, ENGLISH, out, &f->error));
    fclose(out);
    return text;
}

static void expect_report(Fixture *f, ReportFormat format, const char *expected) {
    char *text = report_as(f, format);
    assert_string_equal(text, expected);
    free(text);
}

static void expect_part(Fixture *f, ReportFormat format, const char *part, bool is_there) {
    char *text = report_as(f, format);
    if ((strstr(text, part) != NULL) != is_there)
        fail_msg("%s is %s the report", part, is_there ? "not in" : "in");
    free(text);
}

static void json_has_the_fixed_shape(void **state) {
    Fixture *f = *state;
    add_tournament(f, "cup", (const char *[]){"alpha", "a]b\"c\n", "idle", NULL});
    add_match(f, 1, 0, 1);
    add_match(f, 2, 2, NO_ENTRY);
    add_game(f, game_of(f, 1, RESULT_BLACK_WINS));
    const char *parts[] = {
        "{\"tournament\": \"cup\", \"state\": \"waiting\", \"games\": 1, \"format\": \"match\", "
        "\"rule\": \"caro\", \"size\": 15, \"opening\": \"swap2\", "
        "\"rank_by\": [\"points\", \"direct\", \"berger\", \"game-points\"], \"standings\": ["
        "{\"rank\": 1, \"name\": \"idle\", \"status\": \"active\", \"club\": null, "
        "\"rating\": null, \"points\": 1, \"game_points\": 0, \"wins\": 0, \"draws\": 0, "
        "\"losses\": 0, \"stake\": 0, \"elo\": null, \"elo_margin\": null, \"forfeits\": 0, "
        "\"tiebreaks\": {\"points\": 1, \"direct\": 0, \"berger\": 0, \"game-points\": 0}}",
        "\"losses\": 1, \"stake\": -3, \"elo\": 1565, \"elo_margin\": 155, ",
        "\"matches\": [{\"round\": 1, \"match\": 1, \"players\": [\"alpha\", \"a]b\\\"c\\n\"], "
        "\"score\": [1, 0], \"winner\": null, \"best_of\": 9, \"games\": 1, \"finished\": false, "
        "\"bye\": null, \"ending\": null, \"board\": 1, \"forfeits\": [0, 0]}, "
        "{\"round\": 1, \"match\": 2, \"players\": [\"idle\"], \"score\": [0], "
        "\"winner\": \"idle\", \"best_of\": null, \"games\": 0, \"finished\": true, "
        "\"bye\": \"allocated\", \"ending\": null, \"board\": null, \"forfeits\": [0]}], "
        "\"forfeits\": 0, \"repeated_games\": 0}\n"};
    for (int i = 0; i < COUNT_OF(parts); i++)
        expect_part(f, REPORT_JSON, parts[i], true);
}

static void json_is_built_from_memory_with_a_test(void **state) {
    (void)state;
    StoredTournament tournament = {.name = "test"};
    tournament_add_entry(&tournament.facts, "new");
    tournament_add_entry(&tournament.facts, "old");
    Duel duel = {.is_test = true, .llr = 3.5, .lower = -3, .upper = 3, .verdict = VERDICT_H1};
    Report report = report_of(&tournament, &duel, ENGLISH);
    FILE *file = tmpfile();
    report_render_json(&report, file);
    rewind(file);
    json_t *value = json_loadf(file, 0, NULL);
    fclose(file);
    report_free(&report);
    json_t *sprt = json_pack("{sf si si ss sb}", "llr", 3.5, "lower", -3, "upper", 3, "verdict",
                             "H1", "out_of_new_games", false);
    assert_true(json_equal(json_object_get(value, "sprt"), sprt));
    assert_true(json_is_null(json_object_get(json_object_get(value, "duel"), "logistic_elo")));
    json_decref(sprt);
    json_decref(value);
    tournament_free(&tournament.facts);
}

static void only_html_reads_moves(void **state) {
    Fixture *f = *state;
    add_cup(f);
    GameRecord record = game_of(f, 1, RESULT_BLACK_WINS);
    record.actions = "[[0,0,\"nonsense\"]]";
    add_game(f, record);
    for (ReportFormat format = REPORT_TEXT; format < REPORT_HTML; format++)
        expect_part(f, format, "1635", true);
    assert_false(report_write(f->store, f->id, REPORT_HTML, ENGLISH, stdout, &f->error));
    assert_non_null(strstr(words_english(&f->error.sentence).text, "game 1 of match 1"));
}

static void text_lines_up_and_cannot_steer_a_terminal(void **state) {
    Fixture *f = *state;
    add_tournament(f, "cup\033[2J", (const char *[]){"Nguyễn", "五子棋\a", NULL});
    add_match(f, 1, 0, 1);
    add_game(f, game_of(f, 1, RESULT_DRAW));
    expect_report(f, REPORT_TEXT,
                  "cup\\x1b[2J: waiting, 1 game (match, caro, 15x15, swap2 opening)\n"
                  "\n"
                  "Rank  Name        Points  Game points  Won  Drawn  Lost  Stake   Elo    ±\n"
                  "   1  Nguyễn           0          0.5    0      1     0      0  1600  139\n"
                  "   1  五子棋\\x07       0          0.5    0      1     0      0  1600  139\n"
                  "\n"
                  "Elo is BayesElo around a mean of 1600, ± its 95% margin.\n"
                  "\n"
                  "Round  Match  First   Score      Second      Winner\n"
                  "    1      1  Nguyễn  0.5 - 0.5  五子棋\\x07  (unfinished)\n"
                  "\n"
                  "Duel\n"
                  "From the side of           Nguyễn\n"
                  "Won, drawn, lost           0, 1, 0\n"
                  "Logistic Elo               +0.0 ± 798.3\n"
                  "Likelihood of superiority  50.0%\n");
}

static void text_leaves_out_a_long_list_of_matches(void **state) {
    Fixture *f = *state;
    add_cup(f);
    for (int number = 2; number <= 50; number++)
        add_match(f, number, 0, 1);
    expect_part(f, REPORT_TEXT, "    1     50  alpha", true);
    add_match(f, 51, 0, 1);
    expect_part(f, REPORT_TEXT, "Winner", false);
    expect_part(f, REPORT_TEXT, "For the 51 matches, see", true);
    expect_part(f, REPORT_MARKDOWN, "| 1 | 51 | alpha |", true);
}

static void walkovers_byes_clubs_and_leavers_are_marked(void **state) {
    Fixture *f = *state;
    add_tournament(f, "cup", (const char *[]){"alpha", "beta", "gamma", NULL});
    Entry beta = {.name = "beta", .club = "Huế", .rating = 1850, .status = ENTRY_WITHDRAWN};
    Match match = {.number = 1, .round = 1, .entries = {0, 1}, .rules = {.best_of = 9}};
    match_default(&match, 1);
    expect_done(f, store_save_entry(f->store, f->id, 1, &beta, &f->error) &&
                       store_save_match(f->store, f->id, &match, &f->error));
    add_match(f, 2, 2, NO_ENTRY);
    expect_part(f, REPORT_TEXT, "beta   withdrawn  Huế     1850", true);
    expect_part(f, REPORT_TEXT, "alpha (walkover)\n", true);
    expect_part(f, REPORT_TEXT, "(bye)\n", true);
    expect_part(f, REPORT_HTML, "<td class=won><a href=#m1>+</a>", true);
}

static void html_marks_each_score_that_has_a_forfeit(void **state) {
    Fixture *f = *state;
    add_tournament(f, "cup", (const char *[]){"alpha", "beta", "gamma", NULL});
    add_match(f, 1, 0, 1);
    add_game(f, game_of(f, 1, RESULT_BLACK_WINS));
    expect_part(f, REPORT_HTML, "<abbr", false);
    expect_part(f, REPORT_HTML, "* marks", false);
    GameRecord forfeit = game_of(f, 2, RESULT_WHITE_WINS);
    forfeit.reason = REASON_CRASH;
    add_game(f, forfeit);
    const char *formats[][2] = {{"round-robin", "2–0<abbr title=\"1 forfeit\">*</abbr></a>"},
                                {"swiss", "v 1<abbr title=\"1 forfeit\">*</abbr></a>"},
                                {"knockout", "<b>2<abbr title=\"1 forfeit\">*</abbr></b>"}};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        run_sql(f, phrase_format("UPDATE tournament SET format = '%s'", formats[i][0]).text);
        expect_part(f, REPORT_HTML, formats[i][1], true);
        expect_part(f, REPORT_HTML, "* marks", true);
    }
}

static void html_counts_results_by_colour_and_choice(void **state) {
    Fixture *f = *state;
    add_cup(f);
    GameRecord took_black = game_of(f, 1, RESULT_BLACK_WINS);
    took_black.black = SEAT_SECOND;
    took_black.actions = "[[0,1,\"a1 b2 c3\"],[1,0,\"choose:black\"],[0,9,\"resign:\"]]";
    add_game(f, took_black);
    GameRecord added_two = game_of(f, 2, RESULT_WHITE_WINS);
    added_two.actions =
        "[[0,1,\"a1 b2 c3\"],[1,0,\"d4 e5\"],[0,0,\"choose:black\"],[0,9,\"resign:\"]]";
    add_game(f, added_two);
    expect_part(f, REPORT_HTML, "<b>Second player took X</b> <span>1 game<", true);
    expect_part(f, REPORT_HTML, "<b>Two more stones, opener took X</b> <span>1 game<", true);
    expect_part(f, REPORT_HTML, "<b>Second player took O", false);
    expect_part(f, REPORT_HTML, "X won 1 (50%)</span> <span>O won 1 (50%)", true);
    expect_part(f, REPORT_HTML, "\"colour-white\":\"O\"", true);
    run_sql(f, "UPDATE tournament SET rule = 'renju'");
    expect_part(f, REPORT_HTML, "Black won 1 (50%)</span> <span>White won 1 (50%)", true);
}

static void a_match_between_people_has_no_likelihood_of_superiority(void **state) {
    Fixture *f = *state;
    add_cup(f);
    add_game(f, game_of(f, 1, RESULT_BLACK_WINS));
    expect_part(f, REPORT_HTML, "superiority", true);
    run_sql(f, "UPDATE entry SET kind = 'human'");
    expect_part(f, REPORT_HTML, "superiority", false);
    expect_part(f, REPORT_TEXT, "superiority", false);
    expect_part(f, REPORT_JSON, "\"los\": null", true);
}

static void csv_keeps_numbers_and_marks_utf8_only_where_needed(void **state) {
    Fixture *f = *state;
    add_cup(f);
    add_game(f, game_of(f, 1, RESULT_BLACK_WINS));
    expect_report(f, REPORT_CSV,
                  "row,rank,name,status,club,rating,points,direct,berger,game_points,wins,draws,"
                  "losses,stake,elo,elo_margin,forfeits\r\n"
                  "1,1,alpha,active,,,0,0,0,1,1,0,0,3,1635,155,0\r\n"
                  "2,2,beta,active,,,0,0,0,0,0,0,1,-3,1565,155,0\r\n");
    add_tournament(f, "open", (const char *[]){"Nguyễn", NULL});
    expect_part(f, REPORT_CSV, "\xef\xbb\xbfrow,rank,", true);
}

static void odd_names_stay_text_in_every_format(void **state) {
    static const char *const spellings[][5] = {
        {"=1+1", "\"=1+1\"", ",'=1+1,", "| =1+1 |", ">=1+1<"},
        {"-2", "\"-2\"", ",'-2,", "| -2 |", ">-2<"},
        {"+2", "\"+2\"", ",'+2,", "| +2 |", ">+2<"},
        {"@a;=b", "\"@a;=b\"", ",\"'@a;'=b\",", "| \\@a;=b |", ">@a;=b<"},
        {"<b>x", "\"<b>x\"", ",<b>x,", "| &lt;b&gt;x |", ">&#60;b&#62;x<"},
        {"a]b\"c", "\"a]b\\\"c\"", ",\"a]b\"\"c\",", "| a\\]b\"c |", ">a]b&#34;c<"},
        {"</script>", "\"</script>\"", ",</script>,", "| &lt;/script&gt; |",
         "\"\\u003c/script\\u003e\""},
        {"|", "\"|\"", ",|,", "| \\| |", ">|<"},
        {"\t=\r", "\"\\t=\\r\"", ",\\x09=\\x0d,", "| \\\\x09=\\\\x0d |", ">\\x09=\\x0d<"},
    };
    Fixture *f = *state;
    const char *names[COUNT_OF(spellings) + 1] = {0};
    for (int i = 0; i < COUNT_OF(spellings); i++)
        names[i] = spellings[i][0];
    add_tournament(f, "<b>x", names);
    add_match(f, 1, 4, 5);
    add_game(f, (GameRecord){.tournament = f->id,
                             .match = 1,
                             .game = 1,
                             .entries = {4, 5},
                             .rules = {.size = 15},
                             .result = RESULT_BLACK_WINS,
                             .reason = REASON_CRASH});
    for (int i = 0; i < COUNT_OF(spellings); i++)
        for (ReportFormat format = REPORT_JSON; format <= REPORT_HTML; format++)
            expect_part(f, format, spellings[i][format], true);
    expect_part(f, REPORT_TEXT, "  \\x09=\\x0d  ", true);
    expect_part(f, REPORT_HTML, "<b>x", false);
    expect_part(f, REPORT_HTML, "<bdi>a]b&#34;c</bdi> × 1", true);
}

static void a_game_reads_as_json_a_line_and_a_diagram(void **state) {
    Fixture *f = *state;
    Tournament facts = {.entry_count = 2,
                        .entries = (Entry[]){{.name = "alpha"}, {.name = "b\xff"}}};
    GameRecord record = game_of(f, 3, RESULT_BLACK_WINS);
    record.id = 7;
    record.rules.size = 5;
    record.black = SEAT_SECOND;
    record.reason = REASON_RESIGNATION;
    record.actions = "[[0,12,\"a1 b2 c3\"],[1,0,\"choose:black\",\"arbiter\"],[0,4,\"e2\"],"
                     "[0,9,\"resign:\"]]";
    Buffer out = {0};
    expect_done(
        f, record_write_json(&record, (RecordContext){"cup", .facts = &facts}, &out, &f->error) &&
               record_write_summary(&record, &facts, &out, &f->error) &&
               record_write_diagram(&record, &out, &f->error));
    assert_string_equal(
        buffer_text(&out),
        "{\"id\": 7, \"tournament\": \"cup\", \"round\": 1, \"match\": 1, \"game\": 3, "
        "\"rule\": \"caro\", \"size\": 5, \"opener\": \"alpha\", \"black\": \"b\\\\xff\", "
        "\"white\": \"alpha\", \"assisted\": [\"b\\\\xff\"], "
        "\"moves\": [\"a1\", \"b2\", \"c3\", \"e2\"], \"times_ms\": [12, 0, 0, 4], "
        "\"scores\": [null, null, null, null], "
        "\"result\": \"1-0\", \"reason\": \"resignation\", \"opening\": \"swap2\", "
        "\"decisions\": [{\"player\": \"alpha\", \"action\": \"place\", "
        "\"points\": [\"a1\", \"b2\", \"c3\"], \"time_ms\": 12, \"assisted\": false}, "
        "{\"player\": \"b\\\\xff\", \"action\": \"choose\", \"colour\": \"black\", "
        "\"time_ms\": 0, \"assisted\": true}], "
        "\"opening_actions\": [[0, 12, \"a1 b2 c3\"], [1, 0, \"choose:black\", \"arbiter\"]], "
        "\"move_limit\": 200}\n"
        "Game 3: b\\xff (X) 1-0 alpha (O), resignation after 4 moves\n"
        " 5 . . . . .\n"
        " 4 . . . . .\n"
        " 3 . . X . .\n"
        " 2 . O . .[O]\n"
        " 1 X . . . .\n"
        "   a b c d e\n");
    buffer_free(&out);
}

/* A missing word would show as its code. */
static void every_value_has_a_word(void **state) {
    (void)state;
    const struct {
        const char *kind;
        const char *const *names;
    } lists[] = {{"state", tournament_state_names},
                 {"format", format_names},
                 {"rule", rule_names},
                 {"opening", opening_names},
                 {"reason", reason_names},
                 {"status", entry_status_names},
                 {"criterion", criterion_names},
                 {"meaning", criterion_names},
                 {"model", sprt_model_names}};
    for (int i = 0; i < COUNT_OF(lists); i++)
        for (const char *const *name = lists[i].names; *name; name++) {
            Phrase code = phrase_format("report-%s-%s", lists[i].kind, *name);
            assert_string_not_equal(phrase_say(ENGLISH, code.text).text, code.text);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_has_a_word),
        STORE_TEST(json_has_the_fixed_shape),
        STORE_TEST(text_lines_up_and_cannot_steer_a_terminal),
        STORE_TEST(json_is_built_from_memory_with_a_test),
        STORE_TEST(only_html_reads_moves),
        STORE_TEST(text_leaves_out_a_long_list_of_matches),
        STORE_TEST(walkovers_byes_clubs_and_leavers_are_marked),
        STORE_TEST(html_marks_each_score_that_has_a_forfeit),
        STORE_TEST(html_counts_results_by_colour_and_choice),
        STORE_TEST(a_match_between_people_has_no_likelihood_of_superiority),
        STORE_TEST(csv_keeps_numbers_and_marks_utf8_only_where_needed),
        STORE_TEST(odd_names_stay_text_in_every_format),
        STORE_TEST(a_game_reads_as_json_a_line_and_a_diagram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
