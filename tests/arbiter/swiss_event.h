/* Tournaments made up from a seed, and the published TRF files. */
#pragma once

#include "unit.h"

#include "arbiter/support/random.h"
#include "arbiter/tournament/format.h"

/* A Swiss of one-game matches between p0, p1 and so on. */
Tournament event_of(int players, int rounds);
/* The same with ratings, late entries, withdrawals, requested byes and forbidden pairs. */
Tournament event_with_troubles(Random *random, int players, int rounds);
/* Ends every match under way: by games, or now and then by default. */
void event_play(Tournament *tournament, Random *random);
/* A file of the test data's swiss folder, to free(). Skips the test without it. */
char *event_data(const char *name);
