/* A helper program, run to its end under a keeper so that nothing of it can outlive the daemon. */
#pragma once

#include <stdatomic.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/error.h"
#include "engine/process.h"

typedef struct {
    int patience_ms;                 /* it is killed after this */
    size_t max_output;               /* of more, the start and the end are kept */
    const atomic_bool *is_cancelled; /* or null: it is killed soon after this is set */
} HelperLimits;

/* Blocks. Adds its output, and fails only if no keeper could be had. */
bool helper_program_watch(const Launch *launch, HelperLimits limits, Buffer *output,
                          KeeperReport *ending, Error *error);
/* Whether it exited with status 0. Otherwise the error has its own words. */
bool helper_program_went_well(const KeeperReport *ending, Error *error);
/* Blocks. Returns the first line of its output, to free(), if it went well. */
char *helper_program_run(const Launch *launch, Error *error);
