/* `gomokud export --out`, and the files that it must not harm. */
#include "fixture.h"

#include <glob.h>
#include <jansson.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "cli/cli.h"

static int export_to(Fixture *f, char *out) {
    assert_int_equal(chdir(f->folder), 0);
    char *words[] = {"gomokud", "export", "--db", f->path, "--format", "jsonl", "--out", out, NULL};
    return cli_main(COUNT_OF(words) - 1, words);
}

static void expect_bytes(const char *path, const char *expected) {
    char *bytes = file_bytes(path);
    assert_string_equal(bytes, expected);
    free(bytes);
}

static void no_games_make_an_empty_file(void **state) {
    add_cup(*state);
    assert_int_equal(export_to(*state, "games.jsonl"), 0);
    expect_bytes("games.jsonl", "0x");
}

static void a_file_is_replaced_through_its_link_and_keeps_its_mode(void **state) {
    Fixture *f = *state;
    add_cup(f);
    assert_int_equal(export_to(f, "games.jsonl"), 0);
    assert_int_equal(chmod("games.jsonl", 0640), 0);
    assert_int_equal(symlink("games.jsonl", "latest"), 0);
    add_game(f, game_of(f, 1, RESULT_BOTH_LOSE));
    assert_int_equal(export_to(f, "latest"), 0);

    json_t *record = json_load_file("games.jsonl", 0, NULL);
    assert_string_equal(json_string_value(json_object_get(record, "result")), "0-0");
    json_decref(record);
    struct stat file;
    assert_int_equal(stat("games.jsonl", &file), 0);
    assert_int_equal(file.st_mode & 0777, 0640);
}

static void the_database_is_never_the_output(void **state) {
    Fixture *f = *state;
    add_cup(f);
    assert_int_equal(export_to(f, "./test.db"), EXIT_BAD_INPUT);
    assert_int_equal(export_to(f, "test.db-wal"), EXIT_BAD_INPUT);
    assert_int_equal(symlink("test.db", "alias"), 0);
    assert_int_equal(export_to(f, "alias"), EXIT_BAD_INPUT);
    assert_int_equal(export_to(f, "no/such/folder"), EXIT_BAD_INPUT);
    fixture_reopen(f, STORE_READ);
    expect_rows(f, "SELECT name FROM tournament", "cup");
}

static void a_failure_leaves_the_old_file_and_no_draft(void **state) {
    Fixture *f = *state;
    add_cup(f);
    assert_int_equal(export_to(f, "games.jsonl"), 0);
    write_file("games.jsonl", "old");
    add_game(f, game_of(f, 1, RESULT_DRAW));
    add_game(f, game_of(f, 2, RESULT_DRAW));
    run_sql(f, "UPDATE game SET actions = 'nonsense' WHERE number = 2");
    assert_int_equal(export_to(f, "games.jsonl"), EXIT_BAD_INPUT);
    expect_bytes("games.jsonl", "0x6f6c64");
    glob_t drafts;
    assert_int_equal(glob("games.jsonl?*", 0, NULL, &drafts), GLOB_NOMATCH);
    globfree(&drafts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(no_games_make_an_empty_file),
        STORE_TEST(a_file_is_replaced_through_its_link_and_keeps_its_mode),
        STORE_TEST(the_database_is_never_the_output),
        STORE_TEST(a_failure_leaves_the_old_file_and_no_draft),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
