/* The processor cores that this program may use, and sharing them out. */
#pragma once

#include <sched.h>

int cores_count(void);
cpu_set_t cores_all(void);
/* `count` of them from number `first` (from 0) on, going round at the end. */
cpu_set_t cores_range(int first, int count);
