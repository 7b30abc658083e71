/* Points as people write them: a column letter and a row number, such as h8. */
#pragma once

#include "arbiter/game/board.h"

typedef struct {
    char text[8];
} PointName;

/* "pass" for PASS_POINT. */
PointName point_name(Point point);
/* Reads a point at *text, in either letter case, and moves past it. It may lie off the board. */
bool point_read(const char **text, Point *point);
