/* What a reused engine has used in each game. The keeper knows, but waking it costs as much as
 * twenty moves of a very fast game. So between its reports, which come at least ten times a second,
 * an engine that is a lone process has its CPU clock read directly. A zeroed Meter is ready for
 * use. */
#pragma once

#include <sys/types.h>

#include "base/timeline.h"
#include "engine/keeper/keeper.h"

typedef struct {
    pid_t engine_id; /* as this process sees it; 0 if it is not known */
    bool has_clock, is_alone;
    clockid_t clock;
    Micros reported_at;
    Micros cpu_elsewhere; /* of the tree, but not on that clock */
    int64_t cpu_ms_told, memory;
} Meter;

/* As recv() on the keeper's socket. The engine's own greeting shows the meter whose clock to read.
 */
ssize_t meter_receive(Meter *meter, int control, KeeperReport *report);
/* Both give the usage since the last of either. */
Usage meter_take_report(Meter *meter, const KeeperReport *report);
/* False if only the keeper can tell. */
bool meter_read(Meter *meter, Usage *usage);
