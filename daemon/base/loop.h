/* An event loop with its mailbox and its fair clock. One thread runs it; others only post to it. */
#pragma once

#include <event2/event.h>
#include <sched.h>

#include "base/mailbox.h"
#include "base/timeline.h"

typedef struct Loop Loop;

Loop *loop_new(Error *error);
void loop_free(Loop *loop);

struct event_base *loop_events(const Loop *loop);
Timeline *loop_timeline(Loop *loop);
/* Calls back whenever the descriptor is readable, until event_free(). */
struct event *loop_watch(Loop *loop, int descriptor, event_callback_fn callback, void *context);
void loop_post(Loop *loop, Message message);

/* Waits for the next events and handles them. */
void loop_step(Loop *loop);
/* Runs until the loop is closed and nothing is watched or awaited on it any more. */
void loop_run(Loop *loop);
/* On its own thread: an engine has answered. */
void loop_note_answer(Loop *loop);

/* These are for any thread. */

/* The last heartbeat, by now_monotonic(). There is one only while an alarm is set. */
Micros loop_last_beat(const Loop *loop);
/* While it polls (busy_poll.h) it keeps to these cores, so that two loops do not share one. */
void loop_set_home(Loop *loop, cpu_set_t cores);
/* Keeps it to these cores. Its engines are there too, so no wake-up crosses cores and it never
 * polls. */
void loop_pin(Loop *loop, cpu_set_t cores);
/* Takes no more messages after those already posted. */
void loop_close(Loop *loop);
