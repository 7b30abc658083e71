/* The clock, and how much of it one turn may use. */
#pragma once

#include <stdint.h>

enum { TIMING_UNLIMITED = INT32_MAX };

typedef struct {
    int64_t turn_ms;  /* 0: answer at once */
    int64_t match_ms; /* 0: no limit */
    int64_t left_ms;  /* as last told, less what has been used since */
} Timing;

int64_t timing_now_ms(void);
/* Fills the clock for a new game. */
void timing_reset(Timing *timing);
int64_t timing_allowance_ms(const Timing *timing);
