/* `seeding = list`. Each entry keeps the rating that the list gave it when it was entered, so that
 * the seeds stay as they are while the list moves. It runs inside the caller's transaction. */
#pragma once

#include "store/tournaments.h"

/* Looks up the entries that have not been, or that have become another player since; `*count` is
 * how many. The list is that of the rule, or if that is empty, of all rules. `notes` may be null.
 */
bool seeding_look_up(Store *store, TournamentId id, Rule rule, int *count, Sentences *notes,
                     Error *error);
