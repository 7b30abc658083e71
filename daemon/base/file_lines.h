/* A text of any length, a line at a time, in the forms that file.h reads. It never waits for what
 * follows a line, so the other end of a pipe may wait for an answer. */
#pragma once

#include <stddef.h>

#include "arbiter/support/error.h"

typedef struct FileLines FileLines;

/* The descriptor stays the caller's. A line may hold `limit` bytes, or units of UTF-16. */
FileLines *file_lines_new(int descriptor, size_t limit);
/* Sets `*line`, which lasts until the next call, or null at the end. Errors read "LINE: ...". */
bool file_lines_next(FileLines *lines, const char **line, Error *error);
/* Of the last line, from 1. */
size_t file_lines_number(const FileLines *lines);
void file_lines_free(FileLines *lines);
