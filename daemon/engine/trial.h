/* A throwaway process of an engine, questioned off the clock before a tournament. Each call runs
 * the loop until it has its answer, so a trial reads from top to bottom. */
#pragma once

#include "engine/brain.h"

typedef struct {
    Loop *loop;
    Brain *brain; /* null once it has ended */
    Alarm deadline;
    Millis after_objection;
    bool is_waiting, was_answered;
    Reply answer;
    char *objection;
    KeeperNews ending;
} Trial;

/* Starts the engine for that game, and waits for its OK. The error has the engine's own words, and
 * is ERROR_INPUT if the fault is the engine's. Only a trial that has begun is to be ended. */
bool trial_begin(Trial *trial, Loop *loop, Engine *engine, const Game *game, Error *error);
/* Sends the request in trial->brain, and says whether `answer` came within the patience. */
bool trial_ask(Trial *trial, Await awaited, Millis patience);
/* Afterwards `ending` tells how it went. */
void trial_end(Trial *trial);
