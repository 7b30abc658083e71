/* From a stranger's file to a folder with a program in it. All of that happens in the sandbox, and
 * it blocks. */
#pragma once

#include <stdatomic.h>

#include "arbiter/support/buffer.h"
#include "config/config.h"

/* It borrows all that it points to. */
typedef struct {
    const char *archive;
    const char *folder;                     /* it is made, or emptied */
    const char *database, *tournament_file; /* to keep from it; the file may be null */
    const EngineConfig *engine;             /* for its `build` and `env.KEY` */
    const atomic_bool *is_cancelled;        /* or null */
} Build;

/* Adds what the build prints to the log, within a bound. On success the folder is durable, and no
 * link leads out of it. The error is ERROR_SYSTEM unless the fault is the author's. */
bool build_run(const Build *build, Buffer *log, Error *error);
