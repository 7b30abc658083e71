/* Where the engines of one table wait between games, when they are to be reused. */
#pragma once

#include "engine/brain.h"

typedef struct {
    Loop *loop;
    const cpu_set_t *cores; /* null unless the table is pinned */
    Brain *waiting[SEATS];
} Bench;

void bench_keep(Bench *bench, Brain *brain, Seat seat);
/* A waiting process of that engine, or null. */
Brain *bench_take(Bench *bench, const Engine *engine);
/* Dismisses all that wait. */
void bench_clear(Bench *bench);
