#include "fixture.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "store/field.h"
#include "store/sql.h"
#include "words/words.h"

static const MatchRules best_of_nine = {.best_of = 9};
static const GameRules caro = {.rule = RULE_CARO,
                               .size = 15,
                               .opening = OPENING_SWAP2,
                               .move_limit = 200,
                               .time = {{40000, 90000, 500}, {40000, 90000, 500}}};

int fixture_set_up(void **state) {
    Fixture *fixture = mem_new(1, sizeof *fixture);
    const char *temporary = getenv("TMPDIR");
    /* Characters that mean something in a URI. */
    fixture->folder = mem_format("%s/gomokud %%41?#-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(fixture->folder));
    fixture->path = mem_format("%s/test.db", fixture->folder);
    fixture_reopen(fixture, STORE_WRITE);
    *state = fixture;
    return 0;
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *place) {
    (void)file, (void)kind, (void)place;
    return remove(path);
}

int fixture_tear_down(void **state) {
    Fixture *fixture = *state;
    fixture_close(fixture);
    chmod(fixture->folder, 0700);
    int status = nftw(fixture->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    free(fixture->folder);
    free(fixture->path);
    free(fixture);
    return status;
}

void expect_done(const Fixture *fixture, bool done) {
    if (!done)
        fail_msg("%s", words_english(&fixture->error.sentence).text);
}

void expect_error(const Fixture *fixture, bool done, ErrorKind kind, const char *words) {
    assert_false(done);
    if (!strstr(words_english(&fixture->error.sentence).text, words))
        fail_msg("\"%s\" is not in: %s", words, words_english(&fixture->error.sentence).text);
    assert_int_equal(fixture->error.kind, kind);
}

void fixture_close(Fixture *fixture) {
    store_close(fixture->store);
    fixture->store = NULL;
}

void fixture_reopen(Fixture *fixture, StoreMode mode) {
    fixture_close(fixture);
    fixture->store = store_open(fixture->path, mode, &fixture->error);
    expect_done(fixture, fixture->store);
}

void add_tournament(Fixture *fixture, const char *name, const char *const *players) {
    PlayerConfig entries[16] = {0};
    Config config = {.name = (char *)name,
                     .rules = {.match = best_of_nine, .points = {1, 0.5, 0}, .stake = 3},
                     .game = caro,
                     .players = entries};
    for (; *players; players++)
        entries[config.player_count++].name = (char *)*players;
    Setting rows[] = {{"", "size", "15"}, {"", "rule", "caro"}, {"alpha", "command", "./a"}};
    Settings settings = {COUNT_OF(rows), rows};
    expect_done(fixture, store_create_tournament(fixture->store, &config, UINT64_MAX, &settings,
                                                 &fixture->id, &fixture->error));
}

void add_cup(Fixture *fixture) {
    add_tournament(fixture, "cup", (const char *[]){"alpha", "beta", NULL});
    add_match(fixture, 1, 0, 1);
}

void add_match(Fixture *fixture, int number, int first, int second) {
    Match match = {.number = number,
                   .round = 1,
                   .entries = {first, second},
                   .rules = best_of_nine,
                   .bye_points = 1};
    expect_done(fixture, store_save_match(fixture->store, fixture->id, &match, &fixture->error));
}

GameRecord game_of(const Fixture *fixture, int game, Result result) {
    return (GameRecord){.tournament = fixture->id,
                        .round = 1,
                        .match = 1,
                        .game = game,
                        .entries = {1 - game % 2, game % 2},
                        .rules = caro,
                        .result = result,
                        .reason = result == RESULT_OPEN ? REASON_OPEN : REASON_RECORDED};
}

void add_game(Fixture *fixture, GameRecord record) {
    expect_done(fixture, store_add_game(fixture->store, &record, &fixture->error));
}

void run_sql(Fixture *fixture, const char *sql) {
    expect_done(fixture, sql_script(fixture->store, sql, &fixture->error));
}

static int add_row(void *rows, int count, char **values, char **names) {
    (void)names;
    if (((Buffer *)rows)->length)
        buffer_add_char(rows, ';');
    for (int i = 0; i < count; i++)
        buffer_format(rows, "%s%s", i ? "|" : "", values[i] ? values[i] : "");
    return 0;
}

void expect_rows(const Fixture *fixture, const char *sql, const char *rows) {
    Buffer found = {0};
    if (sqlite3_exec(fixture->store->db, sql, add_row, &found, NULL) != SQLITE_OK)
        fail_msg("%s", sqlite3_errmsg(fixture->store->db));
    assert_string_equal(buffer_text(&found), rows);
    buffer_free(&found);
}

char *file_bytes(const char *path) {
    FILE *file = fopen(path, "re");
    assert_non_null(file);
    Buffer bytes = {0};
    buffer_add(&bytes, "0x");
    for (int c = fgetc(file); c != EOF; c = fgetc(file))
        buffer_format(&bytes, "%02x", c);
    fclose(file);
    return buffer_take(&bytes);
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "we");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}
