/* What a tournament's status says of changing it: its settings, and what `undo` would take back. */
#pragma once

#include <jansson.h>

#include "store/tournaments.h"

/* Adds those members to the answer, from a snapshot. `is_playing` is for a game at a table. */
bool status_add_changes(json_t *answer, Store *store, TournamentId id, bool is_playing,
                        Error *error);
