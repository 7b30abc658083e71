/* Results in a spreadsheet: a header that names the columns, and then a row for each match. The
 * visitor hears of each bad row, and gets the others as one table for each event. */
#pragma once

#include "import/imported_game.h"

enum { RESULTS_MAX_ROWS = 2000000, RESULTS_MAX_WORKBOOK_BYTES = 32 << 20 };

/* Whether one of its first rows is such a header. */
bool results_is_start(const char *text);
/* Both return false if the visitor stops. */
bool results_read_text(const char *path, const char *text, const SourceVisitor *visitor);
/* Every sheet that has a header. */
bool results_read_workbook(const char *path, const char *bytes, size_t length,
                           const SourceVisitor *visitor);
bool results_workbook_has_any(const char *bytes, size_t length);
