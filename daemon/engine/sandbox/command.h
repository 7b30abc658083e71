/* A stranger's command, such as a build, run to its end in the sandbox that engines have, at the
 * lowest priority. Both functions block, so they belong in a worker's job. */
#pragma once

#include <sched.h>
#include <stdatomic.h>

#include "config/config.h"

/* As the first word it is gomokud itself, which need not be in view. */
#define SANDBOX_OWN_PROGRAM "/proc/self/exe"
#define SANDBOX_INPUT "/input"

typedef struct {
    char *const *words; /* ends with null; the first is looked for on the PATH inside */
    Pairs env;          /* a PATH here brings its installations into view */
    /* It exists. The command runs in a copy of it, which is also its home and /tmp. What it leaves
     * there replaces the folder's contents, even if it fails, unless that is more than `disk`.
     * Nothing is synced, and symbolic links are kept as they are: follow none. */
    const char *folder;
    const char *input; /* or null: a file or folder, shown read-only as SANDBOX_INPUT */
    const char *database, *tournament_file; /* to keep from it; the file may be null */
    /* Each limit must be given. */
    Millis cpu_time;
    Millis time; /* on the wall, where a busy machine may leave it next to no CPU */
    int64_t memory, disk;
    int processes;
    size_t log_size;                 /* of more, the start and the end are kept */
    const cpu_set_t *cores;          /* or null for all */
    const atomic_bool *is_cancelled; /* or null; any thread may set it */
} SandboxCommand;

/* Whether commands and engines can have the sandbox here, with a quota. The error has the remedy.
 */
bool sandbox_check(Error *error);
/* True if it exits with status 0 within its limits. The error names the limit or the status, and is
 * ERROR_SYSTEM if the fault is not the command's. Either way *log, to free(), has its output and
 * errors as printable lines. */
bool sandbox_run(const SandboxCommand *command, char **log, Error *error);
