/* Pairing the matches that are due, off the main loop: by gomokud on a worker, or by the
 * tournament's pairing program. A ladder gets one match at a time. They join the event once they
 * are durable. */
#pragma once

#include "play/requests.h"

typedef struct PairingJob PairingJob;

/* Only for an event that is due, which must not be edited until the callback. That comes on a later
 * turn of the loop, and then this frees itself. Its steps belong to the current request. */
PairingJob *pairing_start(Event *event, Requests *requests, Callback callback);
/* Kills the pairing program, if it is running. Nothing is paired then, and that is no failure. */
void pairing_cancel(PairingJob *pairing);
