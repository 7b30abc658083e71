/* One line about each tournament in the database, read without loading any. */
#pragma once

#include "store/tournaments.h"

/* Its texts last for the visit. */
typedef struct {
    TournamentId id;
    const char *name, *state, *format, *rule;
    int size, players;
    int round; /* the last that is paired */
    int64_t games;
    bool is_challenge;
} Overview;

typedef void OverviewVisitor(void *context, const Overview *overview);

/* The oldest first. */
bool store_each_overview(Store *store, OverviewVisitor *visit, void *context, Error *error);
/* Only those that `serve` has played to their end, and without counting their games. */
bool store_each_served_finished(Store *store, OverviewVisitor *visit, void *context, Error *error);
