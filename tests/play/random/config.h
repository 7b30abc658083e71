/* The tournament file of a simulated event. */
#pragma once

#include "config/config.h"

/* The seed settles all but the concurrency, which may change from run to run. */
Config *random_config(uint64_t seed, int concurrency);
