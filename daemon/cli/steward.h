/* Runs a club's main loop to its end, and closes the club when a signal asks for that: the first
 * lets the engines' games finish, and the second drops them. */
#pragma once

#include "play/club.h"

typedef struct {
    Club *club;
    struct event *watch;
    bool is_stopping;
    bool reloads; /* its owner may set this: then SIGHUP asks for a reload, not a stop */
    bool wants_reload;
} Steward;

/* `signals` is from stop_hold_signals(). They are obeyed whenever the loop turns from here on. */
void steward_begin(Steward *steward, Club *club, int signals);
/* Turns the loop until a reload is wanted (true), or a signal or a command ends play (false). */
bool steward_await_reload(Steward *steward);
/* Turns the loop until the club has closed. */
void steward_see_out(Steward *steward);
