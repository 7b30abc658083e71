/* The link between a tournament and its finals. Functions that write run inside the caller's
 * transaction, and each `entry` is an index. */
#pragma once

#include "store/tournaments.h"

/* If it has made no finals, those are the latest tournament whose `entries_from` names it. */
bool store_load_stages(Store *store, TournamentId id, Stages *stages, Error *error);
void stages_free(Stages *stages);

/* A match with no result of any kind shows cheaply that the tournament is not over. */
bool store_has_unplayed_match(Store *store, TournamentId id, bool *has, Error *error);

/* For a new tournament with `entries_from`, whose entries have no players yet: each becomes the
 * player of that name there, seeded as it stands. */
bool store_link_qualifier(Store *store, TournamentId id, const char *qualifier, Error *error);
/* 0 forgets that any were made. */
bool store_set_finals(Store *store, TournamentId id, TournamentId finals, Error *error);

/* Gives a new entry of the finals the player and the settings that the qualifier's entry of its
 * name has, but for those that concern rounds, groups or leaving. */
bool store_carry_entry(Store *store, TournamentId finals, int entry, bool with_clocks,
                       Error *error);
