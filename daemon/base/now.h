/* The machine's two clocks. */
#pragma once

#include "arbiter/support/date.h"
#include "base/timeline.h"

/* Never steps, whatever is done to the date. */
Micros now_monotonic(void);
/* Milliseconds since 1970, for records. */
int64_t now_date(void);
/* The day on which such a moment falls, in the machine's time zone; 0 for 0. */
Date date_of_moment(int64_t moment);
