/* What the database keeps of a ladder, beside its matches. */
#pragma once

#include "store/tournaments.h"

bool store_set_frozen(Store *store, TournamentId id, bool is_frozen, Error *error);
/* Adds the numbers of the matches that may have games to come. */
bool store_list_unended_matches(Store *store, TournamentId id, Numbers *matches, Error *error);
/* The index of an entry that is not an engine, or NO_ENTRY. */
bool store_find_person(Store *store, TournamentId id, int *index, Error *error);
/* When the last game of the matches up to that one ended; 0 if none has. */
bool store_load_match_end(Store *store, TournamentId id, int match, int64_t *moment, Error *error);
/* Some ladder's matches name the player's versions by their numbers. */
bool store_is_in_ladder(Store *store, int64_t player, bool *is_in, Error *error);
