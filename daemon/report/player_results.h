/* What each person's own page shows of a tournament: his standing, his matches, and whether he is
 * out. The standings are computed once for all of them. */
#pragma once

#include "arbiter/support/buffer.h"
#include "register/rating_changes.h"

/* A line of JSON for each entry, which is empty for an engine. The caller frees each, and the list.
 */
Buffer *player_results_write(const StoredTournament *tournament, const RatingChanges *changes);
