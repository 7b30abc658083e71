/* All that an import works out about a game without the database, so that either of its two threads
 * can do it. */
#pragma once

#include "import/arrival.h"

typedef struct {
    bool has_forced, has_usual;
    Rule forced; /* for every game */
    Rule usual;  /* for one that names none; without it, the rule is inferred */
} RuleChoice;

/* Fills in the arrival's judgment, unless that has been done. */
void judgment_make(const RuleChoice *choice, Arrival *arrival);
