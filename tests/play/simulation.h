/* A whole tournament, through the real scheduler and tables, in a simulated world: it is run again
 * and again until it is finished. A broken invariant fails the current cmocka test. */
#pragma once

#include <stdint.h>

void simulation_play(uint64_t seed);
