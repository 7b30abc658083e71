/* What the engine knows between commands, and its answers to those that make it think. Answers go
 * to standard output, and the stones that they name go on the board. */
#pragma once

#include "search.h"
#include "timing.h"

/* Too large for the stack. */
typedef struct {
    int level;
    uint64_t seed;
    Rule rule;
    bool rule_is_named; /* and so exact, which INFO rule is not */
    Timing timing;
    int games;   /* started so far */
    Board board; /* of size 0 before START */
    Colour next;
    Shapes shapes;
} Engine;

void engine_new_game(Engine *engine, int size);
/* Puts the next colour's stone on a free point. */
void engine_place(Engine *engine, Point point);
/* The board must not be full. */
void engine_answer_move(Engine *engine);
/* The board must hold no stones, three or five. */
void engine_answer_swap2(Engine *engine);
