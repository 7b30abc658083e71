/* The cells of a CSV text, quoted as in RFC 4180. A Sheet owns them. */
#pragma once

#include "config/draft.h"

enum { SHEET_MAX_COLUMNS = 256, SHEET_HEAD_ROWS = 20 /* among which the header must be */ };

typedef struct {
    int line;         /* on which it starts */
    int width;        /* its cells, the empty ones included */
    int first, count; /* the first that has text, and those up to the last that has */
    char **cells;     /* with single spaces, between words only; null if empty */
} SheetRow;

typedef struct {
    int count;
    SheetRow *rows; /* without the blank ones */
    Error fault;    /* why reading stopped early; the rows up to there still show the separator */
    int fault_line;
} Sheet;

Sheet sheet_split(const char *text, char separator);
void sheet_free(Sheet *sheet);
/* Empty for a column that the row lacks, even a negative one. */
const char *sheet_cell(const SheetRow *row, int column);

/* For a sheet of any length, a row at a time until `*at` is NUL. It borrows the text. */
typedef struct {
    const char *at;
    int line;
    char separator;
    int cell_line; /* on which the last cell began */
} SheetReader;

/* The row, which may be blank, is to be freed either way. A bad one ends with its first line, so
 * that a stray quote does not swallow those below. */
bool sheet_read_row(SheetReader *reader, SheetRow *row, Error *error);
void sheet_row_free(SheetRow *row);
