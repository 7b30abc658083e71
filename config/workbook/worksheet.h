/* One sheet of a workbook, as the text that a spreadsheet would put on the clipboard. */
#pragma once

#include "config/workbook/values.h"

enum { WORKSHEET_MAX_BYTES = 4 << 20 };

typedef struct {
    /* To free(). Line N is row N, and tabs part its cells. A cell that holds another separator is
     * quoted as in CSV. One that is merged with those below stands in each of those rows that has
     * text of its own. */
    char *text;
    int hidden_rows;   /* which have text, and are in it */
    int open_formulas; /* whose results were not saved, so that their cells are empty */
} Worksheet;

bool worksheet_read(Zip *zip, const char *path, const CellValues *values, Worksheet *sheet,
                    Error *error);
