/* Building a Config with no file: from text in memory, and from the rows of settings_of(). */
#include <string.h>

#include "arbiter/support/names.h"
#include "arbiter/support/random.h"
#include "config/draft.h"
#include "config/settings.h"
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

static Config *build_rows(const Settings *settings, Error *error) {
    Draft draft;
    draft_init(&draft, "stored", "/moved");
    Section *section = &draft.tournament;
    for (const Setting *row = settings->items; row < settings->items + settings->count; row++) {
        if (strcmp(row->key, SETTING_KIND) == 0)
            section = draft_add_player(&draft, (SectionKind)names_find(section_names, row->value),
                                       row->player, (Place){0}, error);
        else
            assert_true(section_assign(section, row->key, row->value, (Place){0}, error));
    }
    Config *config = config_build(&draft, error);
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
    Config *rebuilt = build_rows(&rows, &error);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_reach_their_fields),
        cmocka_unit_test(a_damaged_file_names_a_line_or_gives_rows_that_rebuild_it),
        cmocka_unit_test(an_override_that_is_not_utf8_is_refused_in_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
