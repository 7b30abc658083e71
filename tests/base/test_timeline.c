/* Fair time: stalls stop the clock, and so move the alarms. */
#include "base/timeline.h"
#include "unit.h"

enum { SECOND = 1000 * MICROS_PER_MILLI };

static Micros real;
static Timeline timeline;

static Micros real_time(void *context) {
    (void)context;
    return real;
}

static void start_beating(void *context) {
    (void)context;
}

static int start_afresh(void **state) {
    (void)state;
    real = 0;
    timeline = (Timeline){.real_time = real_time, .start_beating = start_beating};
    return 0;
}

static void count(void *rings) {
    ++*(int *)rings;
}

static int beats_until_silence(void) {
    int beats = 0;
    do {
        real += HEARTBEAT;
        beats++;
    } while (timeline_beat(&timeline));
    return beats;
}

static void a_stall_counts_as_one_beat(void **state) {
    (void)state;
    real += LONGEST_HEALTHY_GAP;
    assert_int_equal(timeline_now(&timeline), LONGEST_HEALTHY_GAP);
    real += LONGEST_HEALTHY_GAP + 1;
    assert_int_equal(timeline_now(&timeline), LONGEST_HEALTHY_GAP + HEARTBEAT);
}

static void a_stall_moves_an_alarm(void **state) {
    (void)state;
    int rings = 0;
    Alarm alarm = alarm_new(&timeline, count, &rings);
    alarm_set_at(&alarm, 20 * HEARTBEAT);
    real += 60 * SECOND;
    assert_true(timeline_beat(&timeline));
    assert_int_equal(rings, 0);
    assert_int_equal(beats_until_silence(), 19);
    assert_int_equal(rings, 1);
}

static void hastening_never_delays_or_sets_an_alarm(void **state) {
    (void)state;
    int rings = 0;
    Alarm alarm = alarm_new(&timeline, count, &rings);
    alarm_hasten(&alarm, 1);
    assert_false(alarm.is_set);
    alarm_set_after(&alarm, 100);
    alarm_hasten(&alarm, 10);
    alarm_hasten(&alarm, 50);
    assert_int_equal(beats_until_silence(), 10 * MICROS_PER_MILLI / HEARTBEAT);
    assert_int_equal(rings, 1);
}

static void cancel(void *other) {
    alarm_cancel(other);
}

static void a_ring_may_cancel_an_alarm_that_is_due(void **state) {
    (void)state;
    int rings = 0;
    Alarm victim = alarm_new(&timeline, count, &rings);
    Alarm canceller = alarm_new(&timeline, cancel, &victim);
    alarm_set_at(&victim, 0);
    alarm_set_at(&canceller, 0);
    assert_false(timeline_beat(&timeline));
    assert_int_equal(rings, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_stall_counts_as_one_beat, start_afresh),
        cmocka_unit_test_setup(a_stall_moves_an_alarm, start_afresh),
        cmocka_unit_test_setup(hastening_never_delays_or_sets_an_alarm, start_afresh),
        cmocka_unit_test_setup(a_ring_may_cancel_an_alarm_that_is_due, start_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
