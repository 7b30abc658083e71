#include "timing.h"

#include <time.h>

enum { TURNS_TO_PLAN_FOR = 15, OVERHEAD_MS = 2 };

int64_t timing_now_ms(void) {
#ifdef _WIN32
    return (int64_t)clock() * 1000 / CLOCKS_PER_SEC; /* wall time, on Windows */
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
#endif
}

void timing_reset(Timing *timing) {
    timing->left_ms = timing->match_ms > 0 ? timing->match_ms : TIMING_UNLIMITED;
}

/* Half is kept back, for the pipes and for a busy machine. */
int64_t timing_allowance_ms(const Timing *timing) {
    int64_t share = timing->left_ms / TURNS_TO_PLAN_FOR;
    return (share < timing->turn_ms ? share : timing->turn_ms) / 2 - OVERHEAD_MS;
}
