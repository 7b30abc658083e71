/* The tournaments that one import writes to: that of --name, or else one for each event. Everything
 * runs inside the import's transaction. */
#pragma once

#include "import/events.h"
#include "import/import.h"
#include "import/rejudge.h"

typedef struct {
    ImportTarget *target;
    EventFinder events;
    RuleChoice choice;
    bool is_used; /* it was not only looked at */
    ImportedTournament outcome;
} Destination;

/* It borrows the store and the request. */
typedef struct {
    Store *store;
    const ImportRequest *request;
    int count;
    Destination **items;
    Lookup indexes; /* by name, plus 1 */
} Destinations;

/* Makes the tournament if it is missing. One that was played here is an ERROR_INPUT. */
Destination *destinations_open(Destinations *all, const char *name, Error *error);
/* For an event as a file names it, or null; such an event is called `fallback`. Without either
 * that is an ERROR_INPUT too. */
Destination *destinations_for_event(Destinations *all, const char *event, const char *fallback,
                                    Error *error);
/* The same for a table, which may have the name of an event of another date. */
Destination *destinations_for_table(Destinations *all, const ImportedField *table,
                                    const char *fallback, Error *error);
void destinations_free(Destinations *all);
