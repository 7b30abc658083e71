/* The first process in a sandbox. It filters system calls, and then for each of the keeper's
 * requests starts the engine, clears away all else that it left, and tells how it ended: bubblewrap
 * alone would report signal 11 and exit status 139 alike. It is this program again, run through a
 * descriptor, so that no path to it need be in view. Its standard input is a packet socket to the
 * keeper. */
#pragma once

#include "base/timeline.h"
#include "engine/keeper/messages.h"

/* A sandbox's command line ends with these two words, and then the engine's. */
#define SANDBOX_INIT_PROGRAM "/proc/self/fd/12"
#define SANDBOX_INIT_FLAG "--sandbox-init"
enum { SANDBOX_INIT_DESCRIPTOR = 12 };

/* bubblewrap and the init, which are in the keeper's tree beside the engine. */
enum { SANDBOX_OWN_PROCESSES = 2 };

/* Only the init is left in the sandbox by then. */
typedef struct {
    int status; /* as from wait() */
    Micros cpu_time;
    int64_t peak_memory; /* of its largest process */
} SandboxEnding;

/* In the keeper. */
bool sandbox_init_request(int socket, const Order *order);

int sandbox_init_main(char *const *words);
