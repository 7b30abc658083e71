/* What a roster's rows and columns mean: which character separates them, where the header is, and
 * which column holds what. */
#pragma once

#include "config/roster_sheet.h"

/* The parts of a name are in the order in which they are joined. */
typedef enum {
    COLUMN_LEADING_NAME, /* an English first name, or a Vietnamese family name */
    COLUMN_MIDDLE_NAME,
    COLUMN_NAME, /* the whole, or what the other parts leave */
    COLUMN_TRAILING_NAME,
    COLUMN_FULL_NAME,
    COLUMN_RATING,
    COLUMN_CLUB,
    COLUMN_KINDS,
} ColumnKind;

typedef struct {
    Sheet sheet;
    bool has_header;
    int first_row;             /* of the people */
    int width;                 /* past which no row may have text */
    int columns[COLUMN_KINDS]; /* -1 for those that it lacks */
} Layout;

/* The caller frees the sheet, even on failure. Errors lack their place, whose `line` is set. */
bool layout_find(const char *text, Layout *layout, int *line, Error *error);
/* The row is nobody: it has only its running number, or it is the total at the foot. */
bool layout_is_filler(const Layout *layout, const SheetRow *row);
