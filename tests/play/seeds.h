/* Runs a simulation once for each seed, and names the seed that fails. GOMOKUD_SEED is the first,
 * and GOMOKUD_SEEDS how many there are: by default the usual number, or one if the first is given.
 */
#pragma once

#include <stdint.h>

typedef struct {
    void (*play)(uint64_t seed); /* a broken invariant fails the current cmocka test */
    void (*report_counts)(void); /* through seeds_expect() */
    unsigned usual_seeds;
    unsigned rare_seeds[16]; /* those that found a fault which the usual ones miss; then a zero */
} Simulation;

/* Returns the exit status. */
int seeds_run(Simulation simulation);
/* Prints how often something happened. It must have, in a run of the usual length. */
void seeds_expect(long count, const char *what);
