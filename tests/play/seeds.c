#include "seeds.h"

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "unit.h"

static char advice[80];

static void name_the_seed(void) {
    if (write(STDERR_FILENO, advice, strlen(advice)) < 0)
        _exit(EXIT_FAILURE);
}

/* A failure may come through cmocka, assert() or a sanitizer. */
static int on_teardown(void **state) {
    (void)state;
    name_the_seed();
    return 0;
}

static void on_abort(int number) {
    (void)number;
    name_the_seed();
}

void __asan_on_error(void) {
    name_the_seed();
}

void __ubsan_on_report(void) {
    name_the_seed();
}

static unsigned long long number_from(const char *variable, unsigned long long fallback) {
    const char *text = getenv(variable);
    if (!text)
        return fallback;
    char *end;
    unsigned long long number = strtoull(text, &end, 10);
    if (end == text || *end || *text == '-')
        fail_msg("%s must be a whole number, not \"%s\"", variable, text);
    return number;
}

static bool is_long_run, lacks_something;

void seeds_expect(long count, const char *what) {
    print_message("%10ld %s\n", count, what);
    lacks_something |= is_long_run && !count;
}

static void play(const Simulation *simulation, unsigned long long seed) {
    snprintf(advice, sizeof advice, "To repeat this failure: GOMOKUD_SEED=%llu\n", seed);
    simulation->play(seed);
}

static void no_result_is_wrong_or_lost(void **state) {
    const Simulation *simulation = *state;
    unsigned long long first = number_from("GOMOKUD_SEED", 1);
    unsigned long long count =
        number_from("GOMOKUD_SEEDS", getenv("GOMOKUD_SEED") ? 1 : simulation->usual_seeds);
    for (unsigned long long i = 0; i < count; i++)
        play(simulation, first + i);
    for (int i = 0; count > 1 && simulation->rare_seeds[i]; i++)
        play(simulation, simulation->rare_seeds[i]);
    advice[0] = '\0';
    is_long_run = count >= simulation->usual_seeds;
    simulation->report_counts();
    assert_false(lacks_something);
}

int seeds_run(Simulation simulation) {
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort}, NULL);
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate_setup_teardown(
        no_result_is_wrong_or_lost, NULL, on_teardown, &simulation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
