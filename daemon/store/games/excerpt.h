/* As much of a tournament as the records of one match's games need, at a cost that does not grow
 * with the field. */
#pragma once

#include "store/tournaments.h"

/* As store_load_tournament(), but of the matches it reads only that one, the unplayed ones on both
 * sides of it and the first played one beyond those; and of the entries only their players. The
 * rest is zeroed. A match that is not there is no failure. Free it either way. */
bool store_load_around_match(Store *store, TournamentId id, int match, StoredTournament *out,
                             Error *error);
