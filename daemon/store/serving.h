/* Which tournaments a later `serve` takes up by itself. */
#pragma once

#include "store/tournaments.h"

/* Owns what it points to. */
typedef struct {
    TournamentId id;
    char *folder;  /* where the relative paths among its settings start */
    bool plays_on; /* it was playing, and not paused */
    Settings settings;
} Served;

bool store_set_serving(Store *store, TournamentId id, const char *folder, bool plays_on,
                       Error *error);
/* Appends to an array that the caller frees, even after a failure. */
bool store_list_served(Store *store, Served **items, int *count, Error *error);
void served_free(Served *served);
