/* A throwaway process of an engine, questioned off the clock before a tournament. Each call runs
 * the loop until it has its answer, so a series of questions reads from top to bottom. */
#pragma once

#include "engine/session.h"

typedef struct {
    Loop *loop;
    EngineSession *session; /* null once it has ended */
    Alarm deadline;
    Millis after_objection;
    bool is_waiting, was_answered;
    Reply answer;
    char *objection;
    KeeperReport ending;
} Probe;

/* Starts the engine for that game, and waits for its OK. The error has the engine's own words, and
 * is ERROR_INPUT if the fault is the engine's. Only a probe that has begun is to be ended. */
bool probe_begin(Probe *probe, Loop *loop, Engine *engine, const Game *game, Error *error);
/* Sends the request in probe->session, and says whether `answer` came within the patience. */
bool probe_ask(Probe *probe, Await awaited, Millis patience);
/* Afterwards `ending` tells how it went. */
void probe_end(Probe *probe);
