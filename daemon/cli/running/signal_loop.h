/* Runs the main loop to its end, and closes the tournaments when a signal asks for that: the first
 * lets the engines' games finish, and the second drops them. */
#pragma once

#include "play/event_set.h"

typedef struct {
    EventSet *event_set;
    struct event *watch;
    bool is_stopping;
    bool reloads;  /* its owner may set this: then SIGHUP asks for a reload, not a stop */
    bool is_quiet; /* and this, while it has no games to speak of */
    bool wants_reload;
} SignalLoop;

/* `signals` is from stop_hold_signals(). They are obeyed whenever the loop turns from here on. */
void signal_loop_begin(SignalLoop *signal_loop, EventSet *event_set, int signals);
/* Turns the loop until a reload is wanted (true), or a signal or a command ends play (false). */
bool signal_loop_await_reload(SignalLoop *signal_loop);
/* Turns the loop until the tournaments have closed. */
void signal_loop_run_to_end(SignalLoop *signal_loop);
