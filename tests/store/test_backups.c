/* The folder of automatic backups, and a lock that outlives its writer. */
#include "fixture.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/path.h"
#include "store/file/backup_folder.h"

enum { AN_HOUR_MS = 3600 * 1000 };

static glob_t list_backups(const Fixture *f) {
    char *pattern = path_join(f->folder, "*-auto-*");
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    free(pattern);
    return found;
}

static void update(Fixture *f, BackupFolder *folder, int64_t least_age_ms, int files_after) {
    expect_done(f, backup_folder_update(folder, least_age_ms, &f->error));
    glob_t found = list_backups(f);
    assert_int_equal(found.gl_pathc, files_after);
    globfree(&found);
}

static void change(Fixture *f) {
    run_sql(f, "UPDATE tournament SET stake = stake + 1");
}

static void one_is_made_only_after_a_change_and_few_are_kept(void **state) {
    Fixture *f = *state;
    BackupFolder *folder = backup_folder_new(f->path, f->folder, 2);
    update(f, folder, 0, 0);
    add_cup(f);
    update(f, folder, 0, 1);
    update(f, folder, 0, 1);
    change(f);
    update(f, folder, AN_HOUR_MS, 1);
    update(f, folder, 0, 2);
    change(f);
    update(f, folder, 0, 2);
    backup_folder_free(folder);
}

static void only_its_own_unused_files_are_deleted(void **state) {
    Fixture *f = *state;
    BackupFolder *folder = backup_folder_new(f->path, f->folder, 1);
    add_cup(f);
    update(f, folder, 0, 1);
    glob_t found = list_backups(f);
    const char *first = found.gl_pathv[0];
    int stem = (int)(strstr(first, "-auto-") - first);
    char *notes = mem_format("%.*s-auto-2001-01-01-000000.db", stem, first);
    char *renamed = mem_format("%s.final", first), *draft = mem_format("%s.draft-Ab12cd", first);
    write_file(notes, "not a backup");
    write_file(renamed, "kept");
    write_file(draft, "half");
    store_close(store_open(first, STORE_WRITE, &f->error));
    update(f, folder, 0, 4);
    change(f);
    update(f, folder, 0, 4);
    assert_true(path_is_file(first) && path_is_file(notes) && path_is_file(renamed));
    free(notes);
    free(renamed);
    free(draft);
    globfree(&found);
    backup_folder_free(folder);
}

static int release_pipe;

static void release_child(int signal) {
    (void)signal;
    close(release_pipe);
}

/* The grandchild stands for one that has not reached its exec when its parent is killed. */
static void a_child_of_a_killed_writer_does_not_keep_the_next_out(void **state) {
    Fixture *f = *state;
    fixture_close(f);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t writer = fork();
    if (writer == 0) {
        char byte;
        close(ends[1]);
        if (store_open(f->path, STORE_WRITE, &f->error) && fork() == 0)
            _exit((int)read(ends[0], &byte, 1));
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(writer, NULL, 0), writer);
    close(ends[0]);
    release_pipe = ends[1];
    signal(SIGALRM, release_child);
    ualarm(20000, 0);
    fixture_reopen(f, STORE_WRITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(one_is_made_only_after_a_change_and_few_are_kept),
        STORE_TEST(only_its_own_unused_files_are_deleted),
        STORE_TEST(a_child_of_a_killed_writer_does_not_keep_the_next_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
