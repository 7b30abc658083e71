/* The one clock of the benchmark's engine and its relay. */
#pragma once

#include <time.h>

static inline long stopwatch_micros(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}
