/* The processor cores that this program may use, and sharing them out. */
#pragma once

#include <sched.h>

int cores_count(void);
/* Part number `index` (from 0) of the cores cut into `parts`. With more parts than cores, parts
 * `cores_count()` apart share one core. */
cpu_set_t cores_share(int index, int parts);
