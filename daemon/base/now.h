/* The machine's two clocks. */
#pragma once

#include "base/timeline.h"

/* Never steps, whatever is done to the date. */
Micros now_monotonic(void);
/* Milliseconds since 1970, for records. */
int64_t now_date(void);
