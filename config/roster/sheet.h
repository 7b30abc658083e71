/* The cells of a CSV text, quoted as in RFC 4180. A Sheet owns them. */
#pragma once

#include "config/draft.h"

enum {
    SHEET_MAX_COLUMNS = 256,
    SHEET_HEAD_ROWS = 20, /* among which the header must be */
};

typedef struct {
    int line;     /* on which it starts */
    int width;    /* its cells, the empty ones included */
    int count;    /* those up to the last that has text */
    char **cells; /* with single spaces, between words only; null if empty */
} SheetRow;

typedef struct {
    int count;
    SheetRow *rows; /* without the blank ones */
    /* Why reading stopped early, or null. The rows up to there still show the separator. */
    const char *fault;
    int fault_line;
} Sheet;

/* `line` is the number of the text's first line. */
Sheet sheet_split(const char *text, int line, char separator);
void sheet_free(Sheet *sheet);
/* Empty for a column that the row lacks, even a negative one. */
const char *sheet_cell(const SheetRow *row, int column);
bool sheet_cell_is_number(const char *cell);
/* How many empty cells the row begins with, and the one after them. */
int sheet_indent(const SheetRow *row);
const char *sheet_first_cell(const SheetRow *row);
/* Another cell with text follows the first. */
bool sheet_has_details(const SheetRow *row);
