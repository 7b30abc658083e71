/* Where the engines of one table wait for their next game: those that are reused, and those that
 * were started ahead of it. */
#pragma once

#include "engine/protocol/session.h"

enum { IDLE_PLACES = 2 * SEATS };

typedef struct {
    Loop *loop;
    const cpu_set_t *cores; /* null unless the table is pinned */
    EngineSession *waiting[IDLE_PLACES];
} IdleEngines;

void idle_engines_keep(IdleEngines *idle, EngineSession *session);
/* Sends a new process START, and stops it once it has answered. It does nothing unless that costs
 * no running clock anything: there must be spare cores, and memory. */
void idle_engines_start_ahead(IdleEngines *idle, Engine *engine, int size,
                              const cpu_set_t *spare_cores);
int idle_engines_count(const IdleEngines *idle);
/* A waiting process of that engine, or null. */
EngineSession *idle_engines_take(IdleEngines *idle, const Engine *engine);
/* Dismisses all that wait. */
void idle_engines_clear(IdleEngines *idle);
