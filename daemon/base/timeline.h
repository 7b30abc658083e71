/* Fair time for one thread: a clock that stands still while the thread is stalled, and alarms on
 * that clock, which therefore move by as much. It is told the real time, so a test can drive it.
 *
 * While an alarm is set, its owner calls timeline_beat() every HEARTBEAT. A longer silence can
 * only be a stall of our own, and is nobody's thinking time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

typedef int64_t Micros;

enum {
    MICROS_PER_MILLI = 1000,
    HEARTBEAT = 5 * MICROS_PER_MILLI,
    LONGEST_HEALTHY_GAP = 3 * HEARTBEAT,
};

typedef struct Timeline Timeline;

typedef struct Alarm {
    Timeline *timeline;
    void (*ring)(void *context);
    void *context;
    bool is_set;
    Micros due;
    LIST_ENTRY(Alarm) link;
} Alarm;

struct Timeline {
    Micros (*real_time)(void *context);
    void (*start_beating)(void *context); /* called whenever an alarm is set */
    void *context;
    Micros last_seen, stalled;
    LIST_HEAD(, Alarm) alarms;
};

Micros timeline_now(Timeline *timeline);
/* Rings the alarms that are due, and says whether any is still set. */
bool timeline_beat(Timeline *timeline);

Alarm alarm_new(Timeline *timeline, void (*ring)(void *context), void *context);
/* These cost no system call, so they can be made at every move. */
void alarm_set_at(Alarm *alarm, Micros due);
void alarm_set_after(Alarm *alarm, int64_t millis);
/* Brings a set alarm forward, if it is due later than that. */
void alarm_hasten(Alarm *alarm, int64_t millis);
void alarm_cancel(Alarm *alarm);
