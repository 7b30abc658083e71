/* Questioning an engine before a tournament, on throwaway processes and off the clock. */
#pragma once

#include "engine/trial.h"

/* Owns what it points to. */
typedef struct {
    TrialMove first_move;
    int game_moves;     /* of the whole game that it played */
    int64_t memory;     /* the most that it used, in bytes */
    bool rule_is_tried; /* a small board has no room for the positions */
    Sentence *doubt;    /* why it seems not to play the rule, or null */
} Examination;

/* Asks it for one move, and finds its Swap2 dialect if the opening needs one. */
bool examine_briefly(Loop *loop, Engine *engine, const GameRules *rules, Examination *examination,
                     Error *error);
/* Also asks its name, has it play a whole game, and tries it on positions that tell the rules
 * apart. */
bool examine_fully(Loop *loop, Engine *engine, const GameRules *rules, Examination *examination,
                   Error *error);
/* Adds what the organiser should know of an engine that is let in. */
void examination_warn(const Examination *examination, const Engine *engine, const GameRules *rules,
                      Sentences *warnings);
void examination_free(Examination *examination);
