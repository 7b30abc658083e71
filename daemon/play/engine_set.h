/* A tournament's engines, each tried when it is needed. One that fails holds up only its own games,
 * and is tried again from time to time. The event's queue is told which are available. */
#pragma once

#include "play/requests.h"

typedef struct {
    void *context;
    /* Makes the edits, and then calls back. */
    void (*edit)(void *context, const Edits *edits, Callback callback);
    /* Some have become available or unavailable. A `failure` concerns the whole tournament. */
    void (*changed)(void *context, const Error *failure);
} EngineSetListener;

typedef struct EngineSet EngineSet;

/* `database` is the path of the daemon's. It starts with none available. */
EngineSet *engine_set_new(Event *event, Requests *requests, const char *database,
                          EngineSetListener listener);
void engine_set_free(EngineSet *set);

/* Takes the engines of a preflight whose findings are stored already. */
void engine_set_adopt(EngineSet *set, Preflight *preflight);
/* Tries the engines that are wanted and not available, and reads the book if that is lacking: as a
 * step of the current request, and then again and again. `failed_too` does not wait for the next
 * try of those that have failed. */
void engine_set_prepare(EngineSet *set, bool failed_too);
/* Tries none again until engine_set_prepare(). */
void engine_set_stop_trying(EngineSet *set);
/* After an edit: the event may have more entries, or a new queue. With `renews`, all are tried
 * anew. */
void engine_set_follow(EngineSet *set, bool renews);
/* Does nothing unless that is still the entry's engine. */
void engine_set_lose(EngineSet *set, const Engine *engine, int entry, const Error *cause);

Engine *engine_set_engine(const EngineSet *set, int entry);
/* Why the entry's games wait, or null. */
const Error *engine_set_trouble(const EngineSet *set, int entry);
/* The trouble of an engine that has stayed away for several tries, or null. */
const Error *engine_set_lasting_trouble(const EngineSet *set);
