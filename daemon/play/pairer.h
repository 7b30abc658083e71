/* One run of the outside program that pairs a Swiss round: PROGRAM ARGUMENTS REQUEST.trf -p ANSWER.
 * Workers write the request and read the answer, and the loop only watches the process. */
#pragma once

#include "base/callback.h"
#include "config/config.h"

typedef struct Pairer Pairer;

/* Adds the round to the tournament. The caller keeps that and the config until the callback, which
 * comes on a later turn of the loop. The Pairer has freed itself by then. */
Pairer *pairer_start(Loop *loop, const Config *config, Tournament *tournament, Callback callback);
/* Kills the program, so that the callback comes at once, most likely with no round added. */
void pairer_cancel(Pairer *pairer);
