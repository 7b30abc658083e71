/* A change that the organiser makes to a running tournament: to its entries, pairings or results.
 */
#pragma once

#include "store/store.h"
#include "store/tournaments.h"

typedef struct {
    /* Runs on the writer's thread, in a transaction, and may touch nothing but its arguments.
     * `tournament` is fresh from the database. It writes games and corrections to the store itself,
     * and makes any other change to `tournament->facts`, which are saved afterwards: entries and
     * matches may be changed or added, and the last matches taken away if no game of theirs counts.
     * An ERROR_INPUT refuses the amendment and undoes all of it. */
    bool (*apply)(Store *store, StoredTournament *tournament, void *content, Error *error);
    void *content; /* the caller's, to last until the callback */
} Amendment;
