/* A helper program, run to its end under a keeper so that nothing of it can outlive the daemon. */
#pragma once

#include "arbiter/support/error.h"
#include "engine/process.h"

/* Blocks. Returns the first line of its output, to free(), if it exits with status 0. Otherwise the
 * error has its own words. */
char *helper_program_run(const Launch *launch, Error *error);
