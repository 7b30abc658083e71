/* What a roster's rows and columns mean: which character separates them, where the header is, and
 * which column holds what. */
#pragma once

#include "config/roster/heading.h"
#include "config/roster/sheet.h"

typedef struct {
    Sheet sheet;
    bool has_header;
    int first_row;             /* of the people */
    int width;                 /* past which no row may have text */
    int columns[COLUMN_KINDS]; /* -1 for those that it lacks */
} Layout;

/* The caller frees the sheet, even on failure. Errors lack their place, whose `line` is set. */
bool layout_find(const char *text, Layout *layout, int *line, Error *error);
