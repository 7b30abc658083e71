/* Where the engines of one table wait for their next game: those that are reused, and those that
 * were started ahead of it. */
#pragma once

#include "engine/brain.h"

enum { BENCH_PLACES = 2 * SEATS };

typedef struct {
    Loop *loop;
    const cpu_set_t *cores; /* null unless the table is pinned */
    bool has_spare_cores;   /* that no table needs */
    cpu_set_t spare_cores;
    Brain *waiting[BENCH_PLACES];
} Bench;

void bench_keep(Bench *bench, Brain *brain);
/* Sends a new process START, and stops it once it has answered. It does nothing unless that costs
 * no running clock anything: there must be spare cores, and memory. */
void bench_start_ahead(Bench *bench, Engine *engine, int size);
/* A waiting process of that engine, or null. */
Brain *bench_take(Bench *bench, const Engine *engine);
/* Dismisses all that wait. */
void bench_clear(Bench *bench);
