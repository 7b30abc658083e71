/* The evidence of a game as a text that an organiser can send to an engine's author, in the
 * terminal's language. */
#pragma once

#include "arbiter/support/buffer.h"
#include "store/games/games.h"

/* Adds the game, and what is known of each player in it; or only of the entry `only`, unless that
 * is NO_ENTRY, so that an author is not shown a rival's output. */
bool evidence_write(Store *store, const StoredTournament *tournament, const GameRecord *record,
                    int only, Buffer *out, Error *error);
