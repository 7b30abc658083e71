/* Piskvork's .psq: a header, a line for each stone, the two names, and a status. Gomocup adds
 * the result by seat, and its league. */
#pragma once

#include "arbiter/notation/scoresheet.h"

/* Whether the line that starts here is a header, such as "Piskvorky 15x15, 11:11, 0". */
bool psq_is_header(const char *line);
/* Into a fresh sheet, which the caller frees. Lines end in LF. `path` is for errors. */
bool psq_parse(const char *path, const char *text, Scoresheet *sheet, Error *error);
/* The sheet's texts must have no control characters. */
void psq_write(const Scoresheet *sheet, Buffer *out);
