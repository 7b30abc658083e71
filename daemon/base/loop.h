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
void loop_post(Loop *loop, Message letter);

/* Waits for the next events and handles them. */
void loop_step(Loop *loop);
/* Runs until the loop is closed and nothing is watched or awaited on it any more. During a sprint
 * (sprint.h) the thread keeps to `home`, if given, so that two loops do not share a core. */
void loop_run(Loop *loop, const cpu_set_t *home);
/* On its own thread: an engine has answered. */
void loop_note_answer(Loop *loop);
/* On its own thread: keeps it to these cores for good. Its engines are there too, so no wake-up
 * crosses cores and it never sprints. */
void loop_pin(Loop *loop, const cpu_set_t *cores);
/* From any thread: takes no more letters after those already posted. */
void loop_close(Loop *loop);
