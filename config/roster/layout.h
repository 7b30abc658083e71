/* What a roster's rows and columns mean: which character separates them, where the people start,
 * and which column holds what. */
#pragma once

#include "arbiter/support/date.h"
#include "config/roster/cell.h"
#include "config/roster/sheet.h"

typedef struct {
    Sheet sheet;
    int headings;              /* how many columns the header names; 0 if there is none */
    int first_row;             /* of the people; the header is just above, and the rest is title */
    int width;                 /* past which no row may have text */
    int columns[COLUMN_KINDS]; /* -1 for those that it lacks */
    bool was_numbered;         /* running numbers or bullets have been taken off the names */
    DayOrder day_order;        /* of the dates of birth, if one of them tells */
} RosterLayout;

/* `separators` are those to try. The caller frees the sheet, even on failure. Errors lack their
 * place, whose `line` is set. */
bool layout_find(const char *text, const char *separators, RosterLayout *layout, int *line,
                 Error *error);
