/* Slow work on a thread of its own, so that no event loop waits for it. */
#pragma once

#include "arbiter/support/error.h"
#include "base/loop.h"

typedef struct {
    /* Runs on the worker's thread, and may touch only the content. */
    bool (*work)(void *content, Error *error);
    /* Runs on the replying loop, never before worker_start() has returned. `failure` is null if
     * the work succeeded. */
    void (*done)(void *content, const Error *failure);
    void *content;
} Job;

void worker_start(Loop *replies, Job job);
