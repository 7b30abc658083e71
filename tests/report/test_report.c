/* Reports and game records, to the letter. */
#include "fixture.h"

#include <stdlib.h>

#include "report/record.h"
#include "report/report.h"

static void expect_report(Fixture *f, ReportFormat format, const char *expected) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    expect_done(f, report_write(f->store, f->id, format, out, &f->error));
    fclose(out);
    assert_string_equal(text, expected);
    free(text);
}

static void json_has_the_fixed_shape(void **state) {
    Fixture *f = *state;
    add_tournament(f, "cup", (const char *[]){"alpha", "a]b\"c\n", "idle", NULL});
    add_match(f, 1, 0, 1);
    add_match(f, 2, 2, NO_ENTRY);
    add_game(f, game_of(f, 1, RESULT_BLACK_WINS));
    expect_report(
        f, REPORT_JSON,
        "{\"tournament\": \"cup\", \"state\": \"waiting\", \"games\": 1, \"standings\": ["
        "{\"rank\": 1, \"name\": \"idle\", \"points\": 1, \"game_points\": 0, \"wins\": 0, "
        "\"draws\": 0, \"losses\": 0, \"stake\": 0, \"elo\": null}, "
        "{\"rank\": 2, \"name\": \"alpha\", \"points\": 0, \"game_points\": 1, \"wins\": 1, "
        "\"draws\": 0, \"losses\": 0, \"stake\": 3, \"elo\": 1635}, "
        "{\"rank\": 3, \"name\": \"a]b\\\"c\\n\", \"points\": 0, \"game_points\": 0, \"wins\": 0, "
        "\"draws\": 0, \"losses\": 1, \"stake\": -3, \"elo\": 1565}], \"matches\": ["
        "{\"round\": 1, \"match\": 1, \"players\": [\"alpha\", \"a]b\\\"c\\n\"], "
        "\"score\": [1, 0], \"winner\": null}, "
        "{\"round\": 1, \"match\": 2, \"players\": [\"idle\"], \"score\": [0], "
        "\"winner\": \"idle\"}]}\n");
}

static void text_lines_up_and_cannot_steer_a_terminal(void **state) {
    Fixture *f = *state;
    add_tournament(f, "cup\033[2J", (const char *[]){"Nguyễn", "五子棋\a", NULL});
    add_match(f, 1, 0, 1);
    add_game(f, game_of(f, 1, RESULT_DRAW));
    expect_report(f, REPORT_TEXT,
                  "cup\\x1b[2J: waiting, 1 game (caro, 15x15, swap2 opening)\n"
                  "\n"
                  "Rank  Name        Points  Game points  Won  Drawn  Lost  Stake   Elo\n"
                  "   1  Nguyễn           0          0.5    0      1     0      0  1600\n"
                  "   1  五子棋\\x07       0          0.5    0      1     0      0  1600\n"
                  "\n"
                  "Round  Match  First   Score      Second      Winner\n"
                  "    1      1  Nguyễn  0.5 - 0.5  五子棋\\x07  (unfinished)\n");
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
    expect_done(f, record_write_json(&record, "cup", &facts, &out, &f->error) &&
                       record_write_summary(&record, &facts, &out, &f->error) &&
                       record_write_diagram(&record, &out, &f->error));
    assert_string_equal(
        buffer_text(&out),
        "{\"id\": 7, \"tournament\": \"cup\", \"round\": 1, \"match\": 1, \"game\": 3, "
        "\"rule\": \"caro\", \"size\": 5, \"opener\": \"alpha\", \"black\": \"b\\\\xff\", "
        "\"white\": \"alpha\", \"assisted\": [\"b\\\\xff\"], "
        "\"moves\": [\"a1\", \"b2\", \"c3\", \"e2\"], \"times_ms\": [12, 0, 0, 4], "
        "\"result\": \"1-0\", \"reason\": \"resignation\", \"opening\": \"swap2\", "
        "\"decisions\": [{\"player\": \"alpha\", \"action\": \"place\", "
        "\"points\": [\"a1\", \"b2\", \"c3\"], \"time_ms\": 12, \"assisted\": false}, "
        "{\"player\": \"b\\\\xff\", \"action\": \"choose\", \"colour\": \"black\", "
        "\"time_ms\": 0, \"assisted\": true}]}\n"
        "Game 3: b\\xff (X) 1-0 alpha (O), resignation after 4 moves\n"
        " 5 . . . . .\n"
        " 4 . . . . .\n"
        " 3 . . X . .\n"
        " 2 . O . .[O]\n"
        " 1 X . . . .\n"
        "   a b c d e\n");
    buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(json_has_the_fixed_shape),
        STORE_TEST(text_lines_up_and_cannot_steer_a_terminal),
        STORE_TEST(a_game_reads_as_json_a_line_and_a_diagram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
