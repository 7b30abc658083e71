/* Renaming a player and removing an entry, and the former names by which files still know them.
 * Functions that write run inside the caller's transaction, and `entry` is an index. */
#pragma once

#include <jansson.h>

#include "store/tournaments.h"

/* The latest tournament of the one player who has that name, in an entry or in the register, and
 * the name of his entry there, to free(). */
bool store_find_player(Store *store, const char *name, TournamentId *id, char **entry_name,
                       Error *error);
/* In the register and in each of his tournaments, whose ids it adds. It refuses if one of them has
 * another entry of that name. */
bool store_rename_player(Store *store, TournamentId id, int entry, const char *name,
                         Numbers *tournaments, Error *error);

/* Gives the entry that name, and takes it from its player. */
bool store_hand_over_entry(Store *store, TournamentId id, int entry, const char *name,
                           Error *error);

/* With its settings. No match may name it, and the entries after it move up. */
bool store_remove_entry(Store *store, TournamentId id, int entry, const char *name, Error *error);

/* Adds to an object each former name, with the new one, or null for an entry that was removed. */
bool store_load_former_entries(Store *store, TournamentId id, json_t *new_names, Error *error);
bool store_add_former_entries(Store *store, TournamentId id, json_t *new_names, Error *error);
bool store_forget_former_entry(Store *store, TournamentId id, const char *name, Error *error);
/* Sets *entry to NO_ENTRY unless one was renamed from that name. */
bool store_find_former_entry(Store *store, TournamentId id, const char *name, int *entry,
                             Error *error);
