/* People from a spreadsheet, with name, rating and club. Each row enters a Draft after its other
 * players. A person whom the Draft has already moves to the row's place, and keeps what was set.
 * Each line or column that is passed over becomes a note of the Draft. */
#pragma once

#include "config/draft.h"

enum { ROSTER_MAX_BYTES = 4 << 20 };

/* Adds UTF-8 text, as it was pasted. Errors begin "SOURCE:LINE: ", and leave the rows before that
 * line in the Draft. */
bool roster_read(Draft *draft, const char *source, const char *text, Error *error);
/* Adds the file that the Draft's `roster` key names, if it names one. */
bool roster_load(Draft *draft, Error *error);
