/* Building a Config with no file: from text in memory, and from the rows of settings_of(). */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "config/draft.h"
#include "config/settings.h"
#include "rows.h"
#include "unit.h"
#include "words/words.h"

static const char sample[] =
    "games = 4\ngame_time = 3m\nincrement = 1,5s\nseed = 0\n"
    "[human An]\ngame_time = none\n"
    "[engine e]\ncommand = './my e' -x\ndirectory = ./bin//\nenv.Path = a\n"
    "[engines]\nreuse = on\nline_end = CRLF\nenv.Path = b\n";

static Config *build_text(const char *text, Error *error) {
    Draft draft;
    draft_init(&draft, "cup.ini", "/events");
    Config *config = draft_read_ini(&draft, text, error) ? config_build(&draft, error) : NULL;
    draft_free(&draft);
    return config;
}

static void values_reach_their_fields(void **state) {
    (void)state;
    Error error;
    Config *config = build_text(sample, &error);
    assert_string_equal(config->name, "cup");
    assert_true(config->has_seed);
    assert_int_equal(config->rules.match.games, 4);
    assert_memory_equal(&config->game.time[SEAT_SECOND], (&(TimeControl){0, 180000, 1500}),
                        sizeof(TimeControl));
    assert_memory_equal(&config->players[0].time, (&(TimeControl){40000, 0, 0}),
                        sizeof(TimeControl));
    assert_int_equal(config->players[0].kind, PLAYER_HUMAN);
    assert_int_equal(config->players[1].line, 7);
    const EngineConfig *engine = &config->players[1].engine;
    assert_string_equal(engine->command[0], "./my e");
    assert_string_equal(engine->directory, "/events/bin");
    assert_true(engine->reuse);
    assert_int_equal(engine->line_end, LINE_END_CRLF);
    assert_int_equal(engine->warmup, 250);
    assert_int_equal(engine->env.count, 1);
    assert_string_equal(engine->env.items[0].value, "a");
    config_free(config);
}

static void assert_rows_rebuild(const Config *config) {
    Error error;
    Settings rows = settings_of(config);
    Config *rebuilt = settings_to_config(&rows, "/moved", &error);
    assert_true(rows_pass_as_new(&rows, "/moved", &error));
    assert_non_null(rebuilt);
    Settings again = settings_of(rebuilt);
    assert_int_equal(again.count, rows.count);
    for (const Setting *row = rows.items; row < rows.items + rows.count; row++)
        assert_string_equal(settings_find(&again, row->player, row->key), row->value);
    settings_free(&again);
    settings_free(&rows);
    config_free(rebuilt);
}

static void a_damaged_file_names_a_line_or_gives_rows_that_rebuild_it(void **state) {
    (void)state;
    static const char marks[] = "[]=:;#'\"\\ \t\n.0a\x01";
    Random random = random_for(1, 0, 0, "damage");
    int accepted = 0;
    for (int i = 0; i < 3000; i++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof text);
        for (int edits = i % 3 + 1; edits > 0; edits--)
            text[random_below(&random, sizeof text - 1)] =
                marks[random_below(&random, sizeof marks - 1)];
        Error error;
        Config *config = build_text(text, &error);
        if (config)
            assert_rows_rebuild(config);
        else
            assert_in_range(words_english(&error.sentence).text[strlen("cup.ini:")], '1', '9');
        accepted += config != NULL;
        config_free(config);
    }
    assert_in_range(accepted, 50, 2950);
}

static void an_override_that_is_not_utf8_is_refused_in_utf8(void **state) {
    (void)state;
    Error error;
    Draft draft;
    draft_init(&draft, "cup.ini", "/events");
    assert_false(draft_override(&draft, "name=Andr\xe9", &error));
    assert_string_equal(words_english(&error.sentence).text,
                        "--set name=Andr\\xe9: this is not UTF-8 text");
    draft_free(&draft);
}

static Settings rows_of_people(const char *format, int count) {
    Settings rows = {0};
    settings_add(&rows, "", "name", "cup");
    settings_add(&rows, "", "format", format);
    for (int i = 0; i < count; i++) {
        char *name = mem_format("P%d", i);
        settings_add(&rows, name, SETTING_KIND, "human");
        free(name);
    }
    return rows;
}

/* Frees the rows. `refusal` is a part of what rows_pass_as_new() says. */
static void assert_only_stored(Settings rows, int players, const char *refusal) {
    Error error;
    Config *config = settings_to_config(&rows, "/nowhere", &error);
    assert_non_null(config);
    assert_int_equal(config->player_count, players);
    assert_false(rows_pass_as_new(&rows, "/nowhere", &error));
    assert_non_null(strstr(words_english(&error.sentence).text, refusal));
    config_free(config);
    settings_free(&rows);
}

static Settings with_row(Settings rows, const char *player, const char *key, const char *value) {
    settings_add(&rows, player, key, value);
    return rows;
}

static void stored_rows_load_where_new_ones_are_refused(void **state) {
    (void)state;
    assert_only_stored(rows_of_people("swiss", 0), 0, "two players, not 0");
    assert_only_stored(rows_of_people("match", 3), 3, "for 3, choose another");
    assert_only_stored(rows_of_people("imported", 2), 2, "format cannot be");
    assert_only_stored(rows_of_people("swiss", 5001), 5001, "too many players");
    assert_only_stored(rows_of_people("round-robin", 1415), 1415, "1000405 matches");
    assert_only_stored(with_row(rows_of_people("swiss", 2), "", "book", "lost.txt"), 2, "lost.txt");
    assert_only_stored(with_row(rows_of_people("swiss", 2), "P0", "avoid", "Gone"), 2, "Gone");
    assert_only_stored(with_row(rows_of_people("swiss", 2), "P0", "sha", "1"), 2, "unknown key");
    Error error;
    Settings stray = with_row(rows_of_people("swiss", 2), "Gone", "club", "X");
    Config *config = settings_to_config(&stray, "/nowhere", &error);
    assert_int_equal(config->player_count, 2);
    config_free(config);
    settings_free(&stray);
    Settings largest = rows_of_people("round-robin", 1414);
    assert_true(rows_pass_as_new(&largest, "/nowhere", &error));
    settings_free(&largest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_reach_their_fields),
        cmocka_unit_test(stored_rows_load_where_new_ones_are_refused),
        cmocka_unit_test(a_damaged_file_names_a_line_or_gives_rows_that_rebuild_it),
        cmocka_unit_test(an_override_that_is_not_utf8_is_refused_in_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
