/* Games that were played elsewhere, from files into one tournament. source.c finds and reads the
 * files, verdict.c judges each game again, and ledger.c enters it. */
#pragma once

#include "arbiter/game/rule.h"
#include "store/store.h"

typedef struct {
    const char *name;
    bool has_rule;
    Rule rule;
    char *const *paths; /* files and folders, ending with null */
} ImportRequest;

typedef struct {
    int added, known; /* games */
    int bad;          /* files and games that were left out */
} ImportCounts;

/* One transaction. What is bad or contradictory is logged and is no failure. */
bool import_run(Store *store, const ImportRequest *request, ImportCounts *counts, Error *error);
