/* A line of TRF, whose columns an editor or a spreadsheet may have moved. */
#pragma once

#include <stdbool.h>

/* Where the fields of a player's line start. Each may be the end of the line. */
typedef struct {
    const char *number, *name, *rating, *cells;
    int name_width; /* in characters */
} TrfFields;

/* A copy to free(), without indentation, tabs, or a spreadsheet's quotes and empty cells. */
char *trf_line_tidy(const char *start, const char *end);
/* False if the columns are out of place, and it cannot be told where they went. */
bool trf_line_fields(const char *line, TrfFields *fields);
