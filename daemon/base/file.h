/* Text files as people save them: UTF-8 or UTF-16, with or without a byte order mark, with any
 * system's line ends. What comes out is valid UTF-8 with LF line ends, plain spaces for no-break
 * ones, and no NUL, to free(). */
#pragma once

#include <stddef.h>

#include "arbiter/support/error.h"

enum { KIB = 1 << 10, MIB = 1 << 20 };

/* Reads a file, or a pipe that ends, of at most `limit` bytes. Errors begin with the path. */
char *file_read_text(const char *path, size_t limit, Error *error);
/* The same for bytes in memory. Errors read "LINE: ...". */
char *file_decode(const char *bytes, size_t length, Error *error);
