/* Writing to a pipe that nobody reads until all has been said. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/terminal.h"
#include "unit.h"

enum { LINES = 100000 }; /* of 32 bytes: three times what the log's queue holds */

static void say(void (*put)(const char *), int number) {
    char line[64];
    snprintf(line, sizeof line, "%031d\n", number);
    put(line);
}

/* Runs `speak` in a child whose two streams are one pipe. Returns the pipe once it has spoken. */
static FILE *after_speaking(bool (*speak)(void)) {
    int text[2], done[2];
    assert_int_equal(pipe(text) | pipe(done), 0);
    fflush(NULL);
    if (fork() == 0) {
        dup2(text[1], STDOUT_FILENO);
        dup2(text[1], STDERR_FILENO);
        close(text[0]);
        setenv("LC_ALL", "C", 1);
        Error error;
        bool went_well = terminal_start(&error) && speak();
        close(done[1]);
        terminal_stop();
        _exit(!went_well || !terminal_check(&error) || terminal_is_behind());
    }
    close(text[1]);
    close(done[1]);
    char nothing;
    assert_int_equal(read(done[0], &nothing, 1), 0);
    close(done[0]);
    return fdopen(text[0], "r");
}

static void finish(FILE *text) {
    int status;
    fclose(text);
    wait(&status);
    assert_int_equal(status, 0);
}

static bool log_too_much(void) {
    for (int number = 0; number < LINES; number++)
        say(terminal_log, number);
    return !terminal_is_behind();
}

static void each_line_of_the_log_is_written_or_counted_in_its_place(void **state) {
    (void)state;
    FILE *text = after_speaking(log_too_much);
    long next = 0, dropped = 0;
    for (char line[200]; fgets(line, sizeof line, text);) {
        const char *note = strstr(line, "not being read, so ");
        long gap = note ? strtol(note + strlen("not being read, so "), NULL, 10) : 0;
        if (!note)
            assert_int_equal(strtol(line, NULL, 10), next++);
        next += gap;
        dropped += gap;
    }
    assert_int_equal(next, LINES);
    assert_in_range(dropped, LINES / 4, LINES * 3 / 4);
    finish(text);
}

static bool print_and_log(void) {
    for (int number = 0; number < LINES; number++)
        say(number % 10 ? terminal_print : terminal_log, number);
    return terminal_is_behind();
}

static void a_slow_program_loses_no_output_and_gets_it_in_order(void **state) {
    (void)state;
    FILE *text = after_speaking(print_and_log);
    long next = 0;
    for (char line[200]; fgets(line, sizeof line, text);)
        assert_int_equal(strtol(line, NULL, 10), next++);
    assert_int_equal(next, LINES);
    finish(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_line_of_the_log_is_written_or_counted_in_its_place),
        cmocka_unit_test(a_slow_program_loses_no_output_and_gets_it_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
