/* The ratings from the list that entries are seeded by. Functions that write run inside the
 * caller's transaction. */
#pragma once

#include "store/tournaments.h"

/* Adds the id of each player whose entry has no such rating, or somebody else's. Sets
 * `*has_played` if any of them may be on a list. */
bool store_players_to_look_up(Store *store, TournamentId id, Numbers *players, bool *has_played,
                              Error *error);
/* 0 for one who is not on the list. */
bool store_set_list_rating(Store *store, TournamentId id, int player, double rating, Error *error);
/* So that all are looked up again. */
bool store_forget_list_ratings(Store *store, TournamentId id, Error *error);
