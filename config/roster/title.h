/* Telling a title from the first person, in a roster that has no header. */
#pragma once

#include "config/roster/sheet.h"

enum { ROSTER_MAX_TITLE_ROWS = 3 };

/* Counts the rows of title at the top. It fails if the next row could be either. */
bool roster_count_title_rows(const Sheet *sheet, int *count, Error *error);
