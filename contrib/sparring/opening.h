/* Swap2: placing stones that favour neither side, and choosing a colour. */
#pragma once

#include "search.h"

/* The stones to add, in playing order. None means taking Black, and one taking White. */
typedef struct {
    int count;
    Point points[3];
    int depth, score; /* the score is White's */
} Decision;

/* The search's board holds no stones, three or five. */
Decision opening_decide(Search *search);
