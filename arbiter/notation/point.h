/* Points as people write them: a column letter and a row number, such as h8. */
#pragma once

#include "arbiter/game/board.h"

typedef struct {
    char text[8];
} PointName;

/* "pass" for PASS_POINT, and "?" for a point that no letter and number can name. */
PointName point_name(Point point);
/* Reads a point at *text, in either letter case, and moves past it. It may lie off the board. */
bool point_read(const char **text, Point *point);
/* Past the blanks, commas and quotation marks that may stand between points. */
const char *point_skip_separators(const char *text);
