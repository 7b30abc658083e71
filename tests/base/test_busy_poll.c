/* When a loop polls instead of sleeping. */
#include "base/busy_poll.h"
#include "unit.h"

/* Returns after how many of the answers the loop would have polled. */
static int answer(BusyPoll *polling, Micros *now, int count, Micros interval) {
    int polled = 0;
    for (int i = 0; i < count; i++) {
        busy_poll_note_answer(polling, *now += interval);
        polled += busy_poll_should_poll(polling, *now);
    }
    return polled;
}

static void quick_answers_start_it_after_a_lap(void **state) {
    (void)state;
    BusyPoll polling = {0};
    Micros now = 0;
    assert_int_equal(answer(&polling, &now, 99, BUSY_POLL_LAP / 100), 0);
    assert_int_equal(answer(&polling, &now, 1000, BUSY_POLL_LAP / 100), 1000);
    assert_true(busy_poll_should_poll(&polling, now + BUSY_POLL_LINGER - 1));
    assert_false(busy_poll_should_poll(&polling, now + BUSY_POLL_LINGER));
}

static void engines_that_think_never_start_it(void **state) {
    (void)state;
    BusyPoll polling = {0};
    Micros now = 0;
    assert_int_equal(answer(&polling, &now, 1000, BUSY_POLL_PACE + 1), 0);
    for (int game = 0; game < 100; game++) {
        assert_int_equal(answer(&polling, &now, 10, 20), 0); /* forced moves */
        assert_int_equal(answer(&polling, &now, 1, 10000), 0);
    }
}

static void silence_ends_it(void **state) {
    (void)state;
    BusyPoll polling = {0};
    Micros now = 0;
    answer(&polling, &now, 1010, 50);
    assert_true(polling.is_on);
    busy_poll_should_poll(&polling, now + BUSY_POLL_LAP);
    assert_false(polling.is_on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_answers_start_it_after_a_lap),
        cmocka_unit_test(engines_that_think_never_start_it),
        cmocka_unit_test(silence_ends_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
