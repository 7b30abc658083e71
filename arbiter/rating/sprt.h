/* The generalised sequential probability ratio test: does the first player lead by ELO1 (H1), or
 * only by ELO0 (H0)? Each hypothesis is judged by the likeliest distribution that fits it. */
#pragma once

#include "arbiter/rating/bins.h"
#include "arbiter/tournament/rules.h"

/* A test without `games` is a match of this many, which no real test comes near. */
enum { SPRT_OPEN_ENDED_GAMES = 100000000 };

typedef enum { VERDICT_NONE, VERDICT_H0, VERDICT_H1 } SprtVerdict;
/* "H0" or "H1"; null for VERDICT_NONE. */
const char *verdict_name(SprtVerdict verdict);

typedef struct {
    double llr, lower, upper;
    double
        step; /* the most that one more sample moves the LLR, while the shares stay as they are */
    SprtVerdict verdict;
} SprtState;

bool sprt_is_set(const SprtRules *rules);
/* It is a test, and `games` does not cap it. */
bool sprt_is_open_ended(const TournamentRules *rules);
/* Finite for any counts. */
SprtState sprt_judge(const SprtRules *rules, const Bins *counts);
/* The same for the single games of a score. */
SprtState sprt_judge_score(const SprtRules *rules, const Score *score);
