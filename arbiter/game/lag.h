/* The quota from which a person gets network lag back. A Lag is a plain value, one for each player
 * of a game. The quota is what keeps a false claim of lag from buying much time. */
#pragma once

#include "arbiter/game/clock.h"

typedef struct {
    Millis gain; /* what each move adds to the quota */
    Millis quota;
} Lag;

Lag lag_start(TimeControl control);
/* How late the flag falls. */
Millis lag_grace(const Lag *lag);
/* Call once for each move. Returns how much of its `delay` is not to be charged. */
Millis lag_forgive(Lag *lag, Millis delay);
