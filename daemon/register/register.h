/* The register: players and engine versions, which outlive a tournament. Functions that write run
 * inside the caller's transaction, and `entry` is an index into the tournament's entries. */
#pragma once

#include "store/register/players.h"

/* Gives a player to each entry of the tournament that has none, at a cost that goes by their
 * number. It adds at most three notes, each with a few names: those taken for returning members,
 * those taken for namesakes of members, and default names. `notes` may be null. */
bool register_match_entries(Store *store, TournamentId id, Sentences *notes, Error *error);
/* The same for one entry, so that a large field can be matched in several transactions. After the
 * last, matched_names_tell() gives the notes. */
bool register_match_entry(Store *store, TournamentId id, int entry, MatchedNames *names,
                          Error *error);
/* For after an entry's club was corrected: it becomes the player that it would have been, had it
 * been entered with that club. */
bool register_follow_club(Store *store, TournamentId id, int entry, Error *error);
/* The engine build of the entry's games that start from now on. Its first is also that of any
 * earlier game. The same hash again changes nothing. */
bool register_set_version(Store *store, TournamentId id, int entry, const char *hash, Error *error);
