/* The signals that ask a run to stop: SIGINT, SIGTERM, and SIGHUP unless it is ignored, as under
 * nohup. While they are held they wait on a descriptor, so none is lost between two phases. */
#pragma once

#include "arbiter/support/error.h"

/* Returns the descriptor, or -1. Call it before any thread is started. */
int stop_hold_signals(Error *error);
/* The same, with SIGHUP even under nohup, for a daemon that it does not stop. */
int stop_hold_signals_and_hangup(Error *error);
/* From here on they end the process again. */
void stop_release_signals(int signals);
/* The number of the next signal that is waiting, or 0. */
int stop_take_signal(int signals);
