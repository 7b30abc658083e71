/* One line about each tournament in the database, read without loading any. */
#pragma once

#include "store/tournaments.h"

/* Its texts last for the visit. */
typedef struct {
    const char *name, *state, *format, *rule;
    int size, players;
    int64_t games;
} Overview;

typedef void OverviewVisitor(void *context, const Overview *overview);

/* The oldest first. */
bool store_each_overview(Store *store, OverviewVisitor *visit, void *context, Error *error);
