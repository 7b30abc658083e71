/* Games that were played elsewhere, from files into one tournament. source.c finds and reads the
 * files, events.c tells their events apart, rejudge.c judges each game again, and target.c enters
 * it. */
#pragma once

#include "import/source.h"
#include "store/store.h"

typedef struct {
    const char *name;
    bool has_rule;
    Rule rule;
    Sources sources;
} ImportRequest;

typedef struct {
    int added, known; /* games */
    int rejudged;     /* of the known */
    int events;       /* that the tournament now holds */
    int bad;          /* files and games that were left out */
    Sentences notes;  /* of the register; the caller frees them */
    bool is_kept;     /* nothing but bad files makes no tournament */
} ImportOutcome;

/* One transaction. What is bad or contradictory is logged and is no failure. */
bool import_run(Store *store, const ImportRequest *request, ImportOutcome *outcome, Error *error);
