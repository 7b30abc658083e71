/* What an engine thought of its move. The scale is Rapfi's, which trainers know: the chance of
 * winning is 1 / (1 + exp(-score / 200)), and a forced win is SCORE_WIN less the moves it takes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    SCORE_WIN = 30000,
    SCORE_LONGEST_WIN = 500, /* in moves of both sides */
    SCORE_PER_LOGIT = 200,
    EVALUATION_MAX_DEPTH = 255,
};

typedef struct {
    bool is_given;
    uint8_t depth; /* 0 if it was not told */
    int16_t score; /* for the mover, from -SCORE_WIN to SCORE_WIN */
} Evaluation;
