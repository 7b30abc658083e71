/* Games that were played elsewhere, from files into tournaments. source.c finds the files,
 * notations.c reads them, events.c tells apart the events within a tournament, rejudge.c judges
 * each game again, and target.c enters it. */
#pragma once

#include "import/given.h"
#include "import/source.h"
#include "store/store.h"

typedef struct {
    const char *name; /* null for a tournament for each event */
    GivenSettings given;
    Sources sources;
    Store *database; /* beside a daemon: its own, of which the import's store is the staging */
} ImportRequest;

typedef struct {
    char *name;
    int added, known; /* games */
    int rejudged;     /* of the known */
    int events;       /* that it now holds */
    bool ranks_by_elo;
    Sentences notes; /* of the register */
} ImportedTournament;

typedef struct {
    int count;
    ImportedTournament *tournaments;
    int bad;         /* files, rows and games that were left out */
    Sentences notes; /* all others */
} ImportOutcome;

/* One transaction. What is bad or contradictory is logged and is no failure. Nothing but bad files
 * makes no tournament. The caller frees the outcome either way. */
bool import_run(Store *store, const ImportRequest *request, ImportOutcome *outcome, Error *error);
void import_outcome_free(ImportOutcome *outcome);
