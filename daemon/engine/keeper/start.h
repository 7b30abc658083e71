/* The keeper's first job: reading its orders and starting the engine. */
#pragma once

#include <sys/types.h>

#include "arbiter/support/error.h"
#include "engine/keeper/keeper.h"

typedef struct {
    KeeperOrders orders;
    const char *directory;
    char *prefix; /* Wine's, or null */
    int report;   /* the warden's, if it has one */
    pid_t id;
    int errors; /* the engine's standard error, to read */
} Started;

/* `id` is the process id that the engine should have in a namespace. The error is ERROR_SYSTEM if
 * the fault is the machine's. */
bool start_engine(Started *engine, pid_t id, Error *error);
