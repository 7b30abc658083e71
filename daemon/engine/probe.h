/* A throwaway process of an engine, questioned off the clock before a tournament. Each call runs
 * the loop until it has its answer, so a series of questions reads from top to bottom. */
#pragma once

#include "engine/protocol/session.h"

typedef struct {
    Loop *loop;
    EngineSession *session; /* null once it has ended */
    Alarm deadline;
    Millis after_objection; /* how long an answer may still take then; 0 for all of the patience */
    Millis taken;           /* by the last question */
    bool is_waiting, was_answered;
    Reply answer;
    char *objection;
    char *complaint;     /* its last ERROR line, or null */
    bool has_complained; /* since the last question */
    KeeperReport ending;
} Probe;

/* Starts the engine for that game, and waits for its OK. The error has the engine's own words, and
 * is ERROR_INPUT if the fault is the engine's. Only a probe that has begun is to be ended. */
bool probe_begin(Probe *probe, Loop *loop, Engine *engine, const Game *game, Error *error);
/* Sends the request in probe->session, and says whether `answer` came within the patience. An
 * engine that has ended gives none. */
bool probe_ask(Probe *probe, Await awaited, Millis patience);
/* Sends the terms, and waits as a table would for the engine to set itself up. */
void probe_set_up(Probe *probe);
/* Asks for a move in that game, of which the engine knows the first `known`, as in request_move().
 */
bool probe_ask_move(Probe *probe, const Game *game, int known, Millis patience);
/* Afterwards `ending` tells how it went. */
void probe_end(Probe *probe);
