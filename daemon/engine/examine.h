/* Questioning an engine before a tournament, on throwaway processes and off the clock. */
#pragma once

#include "base/loop.h"
#include "engine/engine.h"

/* Owns what it points to. */
typedef struct {
    char *about; /* its answer to ABOUT, or null */
    Millis start_time;
    int64_t memory;     /* the most that it used, in bytes */
    bool rule_is_tried; /* a small board has no room for the positions */
    Sentence *doubt;    /* why it seems not to play the rule, or null */
} Examination;

/* Starts it once, and finds its Swap2 dialect if the opening needs one. */
bool examine_briefly(Loop *loop, Engine *engine, const GameRules *rules, Error *error);
/* Also asks its name, and tries it on positions that tell the rules apart. */
bool examine_fully(Loop *loop, Engine *engine, const GameRules *rules, Examination *examination,
                   Error *error);
void examination_free(Examination *examination);
