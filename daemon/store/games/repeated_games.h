/* Repeated games in an event of several matches, where they need not come in pairs. */
#pragma once

#include "store/tournaments.h"

/* The games in which two players, in the same colours, made the same moves as in another. */
bool store_count_repeats(Store *store, TournamentId id, const Tournament *facts, int *count,
                         Error *error);
