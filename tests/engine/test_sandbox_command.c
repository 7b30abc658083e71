/* Commands in the real sandbox. This program is their keeper and their init too. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "engine/folder.h"
#include "engine/keeper/keeper.h"
#include "engine/keeper/sandbox_init.h"
#include "engine/process.h"
#include "engine/sandbox/command.h"
#include "unit.h"
#include "words/words.h"

enum { SKIPPED = 77 };

typedef struct {
    char top[32];
    SandboxCommand command;
    char *log;
    Error error;
} Fixture;

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "we");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static int set_up(void **state) {
    Fixture *f = *state = mem_new(1, sizeof *f);
    snprintf(f->top, sizeof f->top, "/tmp/gomokud-command-XXXXXX");
    assert_int_equal(chdir(mkdtemp(f->top)), 0);
    assert_int_equal(mkdir("work", S_IRWXU), 0);
    write_file("work/source", "old");
    write_file("club.db", "secret");
    f->command = (SandboxCommand){.folder = "work",
                                  .database = "club.db",
                                  .cpu_time = 300 * 1000,
                                  .time = 300 * 1000,
                                  .memory = 256 * MIB,
                                  .disk = MIB,
                                  .processes = 16,
                                  .log_size = 1000};
    return 0;
}

static int tear_down(void **state) {
    Fixture *f = *state;
    bool is_removed = chdir("/") == 0 && folder_empty(f->top) && rmdir(f->top) == 0;
    free(f->log);
    free(f);
    return !is_removed;
}

static bool run(Fixture *f, char *const *words) {
    free(f->log);
    f->command.words = words;
    char *log;
    bool succeeded = sandbox_run(&f->command, &log, &f->error);
    f->log = log;
    return succeeded;
}

static bool run_script(Fixture *f, char *script) {
    return run(f, (char *[]){"sh", "-c", script, NULL});
}

static void assert_failure(Fixture *f, ErrorKind kind, const char *start) {
    assert_memory_equal(words_english(&f->error.sentence).text, start, strlen(start));
    assert_int_equal(f->error.kind, kind);
}

static void what_it_leaves_replaces_the_folder(void **state) {
    Fixture *f = *state;
    assert_true(run_script(f, "mkdir bin; mv source bin/made; chmod 4777 bin/made; chmod 0 bin;"
                              "ln -s /etc/passwd link; echo out; echo error >&2"));
    assert_string_equal(f->log, "out\nerror\n");
    struct stat status;
    assert_int_equal(stat("work/bin/made", &status), 0);
    assert_int_equal(status.st_mode, S_IFREG | S_IRWXU);
    assert_int_equal(lstat("work/link", &status), 0);
    assert_true(S_ISLNK(status.st_mode));
    assert_int_not_equal(access("work/source", F_OK), 0);
}

static void it_sees_its_input_and_nothing_else(void **state) {
    Fixture *f = *state;
    write_file("upload", "sent");
    f->command.input = "upload";
    char *script = mem_format("cat /input; echo; for top in %s /outer%s ..; do"
                              " test -e $top/club.db && echo seen; done;"
                              " test -w /input || echo read-only",
                              f->top, f->top);
    assert_true(run_script(f, script));
    assert_string_equal(f->log, "sent\nread-only\n");
    free(script);
    f->command.database = "work/club.db";
    assert_false(run_script(f, ":"));
    assert_failure(f, ERROR_SYSTEM, "its folder");
}

static void it_can_be_this_program_and_has_the_lowest_priority(void **state) {
    Fixture *f = *state;
    f->command.disk = 8 * MIB; /* a sanitizer keeps files in /tmp */
    assert_true(run(f, (char *[]){SANDBOX_OWN_PROGRAM, "--priority", NULL}));
    assert_string_equal(f->log, "idle\n");
}

static void a_failure_is_named_and_its_log_is_bounded(void **state) {
    Fixture *f = *state;
    assert_false(run_script(f, "echo first; seq 20000; echo last; exit 3"));
    assert_failure(f, ERROR_INPUT, "exit status 3");
    assert_in_range(strlen(f->log), 1000, 1010);
    assert_memory_equal(f->log, "first\n", 6);
    assert_string_equal(f->log + strlen(f->log) - 5, "last\n");
}

static void nothing_is_kept_past_the_quota(void **state) {
    Fixture *f = *state;
    char *scripts[] = {
        "rm source; head -c 9000000 /dev/zero >big", "rm source; truncate -s 1T sparse",
        "head -c 600000 /dev/zero >source; ln source twice", "rm source; touch $(seq 300)",
        "rm source; mkdir -p $(seq -s / -f %099g 20)"};
    for (int i = 0; i < COUNT_OF(scripts); i++) {
        assert_false(run_script(f, scripts[i]));
        assert_failure(f, ERROR_INPUT, "over its disk limit");
        struct stat status;
        assert_int_equal(stat("work/source", &status), 0);
        assert_int_equal(status.st_size, strlen("old"));
    }
}

static void time_and_memory_are_limited(void **state) {
    Fixture *f = *state;
    f->command.memory = 64 * MIB;
    assert_false(run_script(f, "head -c 500000000 /dev/zero | tail | sleep 600"));
    assert_failure(f, ERROR_INPUT, "over its memory limit");
    f->command.time = 20;
    assert_false(run_script(f, "sleep 600"));
    assert_failure(f, ERROR_INPUT, "still running after");
}

static void cpu_time_counts_the_processes_that_have_ended(void **state) {
    Fixture *f = *state;
    f->command.cpu_time = 100;
    assert_false(run_script(f, "while :; do seq 1000000 >/dev/null; done"));
    assert_failure(f, ERROR_INPUT, "used more than 0.1 s of CPU time");
}

static void it_can_be_cancelled(void **state) {
    Fixture *f = *state;
    atomic_bool is_cancelled = true;
    f->command.is_cancelled = &is_cancelled;
    assert_false(run_script(f, "sleep 600"));
    assert_failure(f, ERROR_SYSTEM, "it was cancelled");
}

int main(int argc, char **argv) {
    if (strcmp(argv[0], KEEPER_NAME) == 0)
        return keeper_main();
    if (argc > 2 && strcmp(argv[1], SANDBOX_INIT_FLAG) == 0)
        return sandbox_init_main(argv + 2);
    if (argc > 1 && strcmp(argv[1], "--priority") == 0)
        _exit(dprintf(STDOUT_FILENO, sched_getscheduler(0) == SCHED_IDLE ? "idle\n" : "other\n") <
              0);
    process_prepare_signals();
    Error error;
    if (!sandbox_check(&error)) {
        printf("no user namespaces: %s\n", words_english(&error.sentence).text);
        return SKIPPED;
    }
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(what_it_leaves_replaces_the_folder),
        TEST(it_sees_its_input_and_nothing_else),
        TEST(it_can_be_this_program_and_has_the_lowest_priority),
        TEST(a_failure_is_named_and_its_log_is_bounded),
        TEST(nothing_is_kept_past_the_quota),
        TEST(time_and_memory_are_limited),
        TEST(cpu_time_counts_the_processes_that_have_ended),
        TEST(it_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
