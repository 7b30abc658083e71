/* When a loop polls instead of sleeping. */
#include "base/busy_poll.h"
#include "unit.h"

/* Returns after how many of the answers the loop would have polled. */
static int answer(BusyPoll *sprint, Micros *now, int count, Micros interval) {
    int polled = 0;
    for (int i = 0; i < count; i++) {
        busy_poll_note_answer(sprint, *now += interval);
        polled += busy_poll_should_poll(sprint, *now);
    }
    return polled;
}

static void quick_answers_start_it_after_a_lap(void **state) {
    (void)state;
    BusyPoll sprint = {0};
    Micros now = 0;
    assert_int_equal(answer(&sprint, &now, 99, BUSY_POLL_LAP / 100), 0);
    assert_int_equal(answer(&sprint, &now, 1000, BUSY_POLL_LAP / 100), 1000);
    assert_true(busy_poll_should_poll(&sprint, now + BUSY_POLL_LINGER - 1));
    assert_false(busy_poll_should_poll(&sprint, now + BUSY_POLL_LINGER));
}

static void engines_that_think_never_start_it(void **state) {
    (void)state;
    BusyPoll sprint = {0};
    Micros now = 0;
    assert_int_equal(answer(&sprint, &now, 1000, BUSY_POLL_PACE + 1), 0);
    for (int game = 0; game < 100; game++) {
        assert_int_equal(answer(&sprint, &now, 10, 20), 0); /* forced moves */
        assert_int_equal(answer(&sprint, &now, 1, 10000), 0);
    }
}

static void silence_ends_it(void **state) {
    (void)state;
    BusyPoll sprint = {0};
    Micros now = 0;
    answer(&sprint, &now, 1010, 50);
    assert_true(sprint.is_on);
    busy_poll_should_poll(&sprint, now + BUSY_POLL_LAP);
    assert_false(sprint.is_on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_answers_start_it_after_a_lap),
        cmocka_unit_test(engines_that_think_never_start_it),
        cmocka_unit_test(silence_ends_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
