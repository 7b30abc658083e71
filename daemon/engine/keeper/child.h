/* The keeper's own child: the engine, or else bubblewrap, whose sandbox may stay for many engines
 * that follow each other. */
#pragma once

#include "engine/keeper/messages.h"
#include "engine/keeper/quota.h"

typedef struct {
    pid_t id;   /* 0 while there is none */
    int errors; /* its standard error, to read; or -1 */
    int init;   /* the socket to its sandbox's init, or -1 */
    Quota private_folder, wine_prefix;
} Child;

/* Starts the order's engine, and closes the keeper's ends of its pipes. The error is ERROR_SYSTEM
 * if the fault is the machine's. */
bool child_start(Child *child, Order *order, Error *error);
