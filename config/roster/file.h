/* From the bytes of a roster's file, be it text or a workbook, to the text of a pasted list. */
#pragma once

#include <stddef.h>

#include "arbiter/support/error.h"

/* To free(). Errors begin with `source`; notes, such as which sheet was read, lack their place. */
char *roster_file_text(const char *source, const char *encoding, const char *bytes, size_t length,
                       Sentences *notes, Error *error);
