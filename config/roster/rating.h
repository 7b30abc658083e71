/* A rating as a spreadsheet of any country writes it. */
#pragma once

#include <stdbool.h>

/* Whether the cell says "nothing": it is empty, a dash, or a word such as "n/a". */
bool roster_cell_is_blank(const char *cell);
/* Rounds to a whole number, and gives 0 for an unrated player. */
bool roster_read_rating(const char *cell, int *rating);
