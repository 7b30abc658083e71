/* Cuts an engine's output into lines, however it arrives and whichever way they end. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { LINE_LIMIT = 1024 };

/* A zeroed LineReader is ready for use. */
typedef struct {
    size_t length;
    bool is_cut;
    char text[LINE_LIMIT + 1];
} LineReader;

typedef struct {
    const char *text; /* NUL-terminated, but it may hold NULs of its own */
    size_t length;
    bool is_cut; /* the rest was thrown away, so this is no answer */
} Line;

/* Consumes bytes up to the end of the next line that is not empty, and says whether one ended.
 * The line lasts until the next call. */
bool lines_next(LineReader *reader, const char **bytes, const char *end, Line *line);
