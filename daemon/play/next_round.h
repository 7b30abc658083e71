/* Pairing the matches that are due, off the main loop: by gomokud on a thread of its own, or by the
 * tournament's pairing program. They join the event once they are durable. */
#pragma once

#include "play/requests.h"

typedef struct NextRound NextRound;

/* The event must not be edited until the callback, after which this has freed itself. Its steps
 * belong to the current request. */
NextRound *next_round_start(Event *event, Requests *requests, Callback callback);
/* Kills the pairing program, if it is running. Nothing is paired then, and that is no failure. */
void next_round_cancel(NextRound *next);
