/* A PID namespace for the keeper and its engine. The kernel empties it when the keeper dies,
 * however that happens, and an engine inside can neither see nor signal the daemon or its opponent.
 */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Returns in a new process, the first of a new namespace, while the caller only waits for it to
 * exit. Where that is not permitted, it returns in the caller. */
void namespace_enter(void);
/* Then the keeper has its own mounts too. */
bool namespace_is_own(void);
/* In a namespace the next child gets the process id `wanted`, or for 0 the one that the keeper has
 * outside. Were it number 2 like every other engine, files named after a process id would collide,
 * and random numbers seeded with it would repeat. */
void namespace_set_next_id(pid_t wanted);
