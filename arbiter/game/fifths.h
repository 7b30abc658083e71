/* The fifth moves that Black offers in a renju opening must be really different. */
#pragma once

#include "arbiter/game/board.h"

/* Whether `point` is one of the `count` others, or becomes one under a rotation or reflection of
 * the board that leaves the position as it is. */
bool fifths_repeat(const Board *board, const Point *others, int count, Point point);
/* How many different ones a board of this size has room for, wherever the four stones stand. */
int fifths_guaranteed(int size);
