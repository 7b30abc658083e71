/* Whether an engine can play at all: one quick move, or a whole quick game, under the tournament's
 * rule and on a throwaway process. An error is ERROR_INPUT if the fault is the engine's. */
#pragma once

#include "base/loop.h"
#include "engine/engine.h"

/* Owns what it points to. */
typedef struct {
    Millis start_time; /* until it answered START */
    Millis taken;      /* from the terms to the move */
    Sentence *failure; /* why no legal move came, or null */
    char *complaint;   /* its last ERROR line, or null */
} TrialMove;

typedef struct {
    int moves;
    int64_t memory; /* the most that it used, in bytes */
} TrialGame;

/* Fails only if the engine does not start, or answers ERROR and no move. It leaves in the engine
 * how to tell that it has set itself up, and with `asks_name` in any case its answer to ABOUT. */
bool trial_move(Loop *loop, Engine *engine, const GameRules *rules, bool asks_name,
                TrialMove *trial, Error *error);
void trial_move_free(TrialMove *trial);

/* Against a simple opponent. It is told to be quick, but has all of its real time. Fails if it
 * would have forfeited. */
bool trial_game(Loop *loop, Engine *engine, const GameRules *rules, TrialGame *trial, Error *error);
