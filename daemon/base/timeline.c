#include "base/timeline.h"

#include <stddef.h>

Micros timeline_now(Timeline *timeline) {
    Micros real = timeline->real_time(timeline->context);
    Micros gap = real - timeline->last_seen;
    /* One beat of the gap still counts, so that time passes even on a swamped machine. */
    if (gap > LONGEST_HEALTHY_GAP)
        timeline->stalled += gap - HEARTBEAT;
    timeline->last_seen = real;
    return real - timeline->stalled;
}

static Alarm *find_due(const Timeline *timeline, Micros now) {
    Alarm *alarm = LIST_FIRST(&timeline->alarms);
    while (alarm && alarm->due > now)
        alarm = LIST_NEXT(alarm, link);
    return alarm;
}

bool timeline_beat(Timeline *timeline) {
    Micros now = timeline_now(timeline);
    /* A ring may set, cancel or free any alarm, so the search starts over after each. */
    for (Alarm *alarm; (alarm = find_due(timeline, now));) {
        alarm_cancel(alarm);
        alarm->ring(alarm->context);
    }
    return !LIST_EMPTY(&timeline->alarms);
}

Alarm alarm_new(Timeline *timeline, void (*ring)(void *context), void *context) {
    return (Alarm){.timeline = timeline, .ring = ring, .context = context};
}

void alarm_set_at(Alarm *alarm, Micros due) {
    if (!alarm->is_set)
        LIST_INSERT_HEAD(&alarm->timeline->alarms, alarm, link);
    alarm->is_set = true;
    alarm->due = due;
    alarm->timeline->start_beating(alarm->timeline->context);
}

void alarm_set_after(Alarm *alarm, int64_t millis) {
    alarm_set_at(alarm, timeline_now(alarm->timeline) + millis * MICROS_PER_MILLI);
}

void alarm_hasten(Alarm *alarm, int64_t millis) {
    Micros due = timeline_now(alarm->timeline) + millis * MICROS_PER_MILLI;
    if (alarm->is_set && due < alarm->due)
        alarm->due = due;
}

void alarm_cancel(Alarm *alarm) {
    if (alarm->is_set)
        LIST_REMOVE(alarm, link);
    alarm->is_set = false;
}
