/* Choosing a move: alpha-beta over the most promising moves, deepened step by step, with chains
 * of fours followed beyond the horizon. A level bounds it by nodes, so that a seed gives the same
 * moves on any machine; the deadline only cuts it short when time is tight. */
#pragma once

#include "arbiter/support/random.h"
#include "position.h"

enum { LEVEL_MIN = 1, LEVEL_DEFAULT = 3, LEVEL_MAX = 5 };

/* One turn's thinking. The caller sets the first four fields and zeroes the rest. */
typedef struct {
    Position position;
    int level;
    int64_t deadline_ms;
    Random random;
    int nodes, node_limit;
    bool out_of_time;
} Search;

typedef struct {
    Point point;
    int depth;
    int score; /* for the mover; a forced win is 100000 less the moves that it takes */
} Choice;

/* The board must not be full. */
Choice search_move(Search *search, Colour colour);
/* A quick opinion of how `colour`, who is to move, stands. */
int search_estimate(Search *search, Colour colour);
