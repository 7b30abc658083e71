/* Opening: who is let in, who is refused, and what a kill or a full disk leaves. */
#include "fixture.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "schema/schema.h"
#include "store/sql.h"
#include "words/words.h"

enum { NOBODY = 65534, SQLITE_SHARED_BYTE = 0x40000002 };

/* Returns the wait status of a child that exits with 0 if `work` returns true. */
static int in_child(Fixture *f, bool (*work)(Fixture *)) {
    pid_t child = fork();
    if (child == 0)
        _exit(work(f) ? 0 : 1);
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void expect_refused_untouched(Fixture *f, const char *words) {
    char *before = file_bytes(f->path);
    expect_error(f, store_open(f->path, STORE_WRITE, &f->error), ERROR_INPUT, words);
    expect_error(f, store_open(f->path, STORE_READ, &f->error), ERROR_INPUT, words);
    char *after = file_bytes(f->path);
    assert_string_equal(before, after);
    free(before);
    free(after);
}

static void a_new_database_is_durable_and_checked(void **state) {
    expect_rows(*state,
                "PRAGMA journal_mode; PRAGMA synchronous; PRAGMA foreign_keys;"
                "PRAGMA application_id; PRAGMA integrity_check",
                "wal;2;1;1196247876;ok");
}

static void there_is_one_writer_at_a_time(void **state) {
    Fixture *f = *state;
    char *link = mem_format("%s/link.db", f->folder);
    assert_int_equal(symlink(f->path, link), 0);
    Store *reader = store_open(link, STORE_READ, &f->error);
    expect_done(f, reader);
    expect_error(f, store_open(link, STORE_WRITE, &f->error), ERROR_INPUT, "in use");
    fixture_reopen(f, STORE_WRITE);
    store_close(reader);
    free(link);
}

static bool sees_sqlite_lock(Fixture *f) {
    struct flock lock = {.l_type = F_WRLCK, .l_start = SQLITE_SHARED_BYTE, .l_len = 1};
    return fcntl(open(f->path, O_RDONLY | O_CLOEXEC), F_GETLK, &lock) == 0 &&
           lock.l_type == F_RDLCK;
}

static void other_stores_in_the_process_leave_sqlite_its_locks(void **state) {
    Fixture *f = *state;
    store_close(store_open(f->path, STORE_READ, &f->error));
    assert_null(store_open(f->path, STORE_WRITE, &f->error));
    assert_int_equal(in_child(f, sees_sqlite_lock), 0);
}

static void a_reader_creates_nothing(void **state) {
    Fixture *f = *state;
    fixture_close(f);
    unlink(f->path);
    expect_error(f, store_open(f->path, STORE_READ, &f->error), ERROR_INPUT, "no such database");
    assert_int_equal(access(f->path, F_OK), -1);
    expect_error(f, store_open(f->folder, STORE_READ, &f->error), ERROR_INPUT, "a folder");
}

static void expect_usable_and_empty(Fixture *f) {
    fixture_reopen(f, STORE_READ);
    expect_error(f, store_pick_tournament(f->store, NULL, &f->id, &f->error), ERROR_INPUT,
                 "holds no tournament");
    fixture_reopen(f, STORE_WRITE);
    add_cup(f);
    fixture_close(f);
}

static void run_plain_sql(const char *path, const char *sql) {
    sqlite3 *db = NULL;
    assert_int_equal(sqlite3_open(path, &db), SQLITE_OK);
    assert_int_equal(sqlite3_exec(db, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(db);
}

static void a_kill_at_each_step_of_creation_is_harmless(void **state) {
    Fixture *f = *state;
    const char *steps[] = {"", "PRAGMA application_id = 1196247876",
                           "PRAGMA application_id = 1196247876; PRAGMA journal_mode = WAL"};
    fixture_close(f);
    for (int i = 0; i < COUNT_OF(steps); i++) {
        write_file(f->path, "");
        run_plain_sql(f->path, steps[i]);
        expect_usable_and_empty(f);
    }
}

static void other_files_are_refused_untouched(void **state) {
    Fixture *f = *state;
    fixture_close(f);
    write_file(f->path, "[tournament]\n");
    expect_refused_untouched(f, "not a gomokud database");
    unlink(f->path);
    run_plain_sql(f->path, "CREATE TABLE recipe (name)");
    expect_refused_untouched(f, "not a gomokud database");
}

static bool upgrade_and_die(Fixture *f) {
    fixture_reopen(f, STORE_WRITE);
    run_sql(f, "PRAGMA user_version = 999");
    return raise(SIGKILL) == 0;
}

static void a_newer_schema_is_refused_untouched(void **state) {
    Fixture *f = *state;
    fixture_close(f);
    assert_true(WIFSIGNALED(in_child(f, upgrade_and_die)));
    expect_refused_untouched(f, "newer gomokud"); /* the version is only in the log */
    run_plain_sql(f->path, "PRAGMA wal_checkpoint");
    expect_refused_untouched(f, "newer gomokud");
}

static void an_older_schema_is_read_as_it_is_and_migrated_by_a_writer(void **state) {
    Fixture *f = *state;
    fixture_close(f);
    unlink(f->path);
    run_plain_sql(f->path, schema_migrations[0].text);
    run_plain_sql(f->path,
                  "PRAGMA application_id = 1196247876; PRAGMA user_version = 1;"
                  "INSERT INTO tournament (name, seed, format, best_of, games, draw_policy, stake,"
                  " rule, size, opening) VALUES ('cup', 1, 'match', 9, 0, 'half', 0, 'caro', 15,"
                  " 'swap2');"
                  "INSERT INTO entry (tournament_id, position, name, kind)"
                  " VALUES (1, 1, 'alpha', 'engine'), (1, 2, 'beta', 'engine');"
                  "INSERT INTO pairing (tournament_id, match, round, first, second, best_of, games,"
                  " draw_policy) VALUES (1, 1, 1, 1, 2, 9, 0, 'half')");
    char *before = file_bytes(f->path);
    fixture_reopen(f, STORE_READ);
    expect_rows(f, "SELECT first FROM matches", "alpha");
    fixture_close(f);
    char *after = file_bytes(f->path);
    assert_string_equal(before, after);
    fixture_reopen(f, STORE_WRITE);
    expect_rows(f, "SELECT first FROM matches", "alpha");
    free(before);
    free(after);
}

static void a_new_database_is_what_the_migrations_make(void **state) {
    Fixture *f = *state;
    char *path = mem_format("%s.migrated", f->path);
    for (const EmbeddedFile *migration = schema_migrations; migration->name; migration++)
        run_plain_sql(path, migration->text);
    char *sql = mem_format("ATTACH '%s' AS migrated;"
                           "SELECT name FROM (SELECT name, sql FROM main.sqlite_schema"
                           " UNION ALL SELECT name, sql FROM migrated.sqlite_schema)"
                           " GROUP BY name, sql HAVING count(*) <> 2;"
                           "SELECT count(*) FROM (SELECT * FROM migrated.forfeit_reason"
                           " EXCEPT SELECT * FROM main.forfeit_reason); DETACH migrated",
                           path);
    expect_rows(f, sql, "0");
    unlink(path);
    free(sql);
    free(path);
}

static bool play_and_die(Fixture *f) {
    fixture_reopen(f, STORE_WRITE);
    add_cup(f);
    store_set_state(f->store, f->id, STATE_RUNNING, &f->error);
    add_game(f, game_of(f, 1, RESULT_DRAW));
    store_begin(f->store, &f->error);
    add_game(f, game_of(f, 2, RESULT_DRAW));
    return raise(SIGKILL) == 0;
}

static bool reads_one_draw(Fixture *f) {
    StoredTournament cup = {0};
    Store *store = store_open(f->path, STORE_READ, &f->error);
    bool right = store && store_begin(store, &f->error) &&
                 store_load_tournament(store, 1, &cup, &f->error) &&
                 store_commit(store, &f->error) && cup.state == STATE_PAUSED &&
                 cup.facts.matches[0].score.draws == 1;
    if (!right)
        print_error("%s\n", words_english(&f->error.sentence).text);
    stored_tournament_free(&cup);
    store_close(store);
    return right;
}

static bool reads_one_draw_unprivileged(Fixture *f) {
    /* Root ignores a folder's mode. Where it cannot stop being root, this is a plain read. */
    if (geteuid() == 0 && setuid(NOBODY) != 0)
        print_message("still root, so the folder is not read-only\n");
    return reads_one_draw(f);
}

static void expect_readable_in_read_only_folder(Fixture *f) {
    chmod(f->path, 0444);
    chmod(f->folder, 0555);
    assert_int_equal(in_child(f, reads_one_draw_unprivileged), 0);
    chmod(f->folder, 0700);
    chmod(f->path, 0644);
}

static void readers_work_after_a_kill_and_in_a_read_only_folder(void **state) {
    Fixture *f = *state;
    fixture_close(f);
    umask(022);
    assert_true(WIFSIGNALED(in_child(f, play_and_die)));
    expect_readable_in_read_only_folder(f);
    assert_true(reads_one_draw(f));

    char *index = mem_format("%s-shm", f->path);
    assert_int_equal(unlink(index), 0);
    free(index);
    expect_readable_in_read_only_folder(f);

    fixture_reopen(f, STORE_WRITE);
    fixture_close(f);
    expect_readable_in_read_only_folder(f);
}

static void a_reader_keeps_its_snapshot(void **state) {
    Fixture *f = *state;
    add_cup(f);
    Fixture reader = {.path = f->path};
    fixture_reopen(&reader, STORE_READ);
    expect_done(&reader, store_begin(reader.store, &reader.error));
    add_game(f, game_of(f, 1, RESULT_DRAW));
    expect_rows(&reader, "SELECT count(*) FROM games", "0");
    expect_done(&reader, store_commit(reader.store, &reader.error));
    expect_rows(&reader, "SELECT count(*) FROM games", "1");
    fixture_close(&reader);
}

static void a_disk_error_is_the_systems_and_loses_only_its_transaction(void **state) {
    Fixture *f = *state;
    add_cup(f);
    expect_done(f, store_begin(f->store, &f->error));
    add_game(f, game_of(f, 1, RESULT_DRAW));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max});
    bool committed = store_commit(f->store, &f->error);
    setrlimit(RLIMIT_FSIZE, &usual);
    expect_error(f, committed, ERROR_SYSTEM, "disk I/O error (File too large)");
    store_rollback(f->store);
    add_game(f, game_of(f, 1, RESULT_BLACK_WINS));
    expect_rows(f, "SELECT first_wins, draws FROM tally; PRAGMA integrity_check", "1|0;ok");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_new_database_is_durable_and_checked),
        STORE_TEST(a_new_database_is_what_the_migrations_make),
        STORE_TEST(there_is_one_writer_at_a_time),
        STORE_TEST(other_stores_in_the_process_leave_sqlite_its_locks),
        STORE_TEST(a_reader_creates_nothing),
        STORE_TEST(a_kill_at_each_step_of_creation_is_harmless),
        STORE_TEST(other_files_are_refused_untouched),
        STORE_TEST(a_newer_schema_is_refused_untouched),
        STORE_TEST(an_older_schema_is_read_as_it_is_and_migrated_by_a_writer),
        STORE_TEST(readers_work_after_a_kill_and_in_a_read_only_folder),
        STORE_TEST(a_reader_keeps_its_snapshot),
        STORE_TEST(a_disk_error_is_the_systems_and_loses_only_its_transaction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
