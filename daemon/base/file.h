/* Text files as people save them. `encoding` is the one that the user has named, or null for UTF-8
 * or UTF-16. The text is as decoder.h gives it, and has no NUL. Errors begin with their place. */
#pragma once

#include <stddef.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/error.h"

enum { KIB = 1 << 10, MIB = 1 << 20 };

/* Reads a file, or a pipe that ends, of at most `limit` bytes. The text is to free(). */
char *file_read_text(const char *path, const char *encoding, size_t limit, Error *error);
/* The same for bytes in memory, which errors call `source`. */
char *file_decode(const char *source, const char *encoding, const char *bytes, size_t length,
                  Error *error);
/* For a file that may not be text. It adds the bytes as they are. */
bool file_read_bytes(const char *path, size_t limit, Buffer *bytes, Error *error);

/* A text of any length, a line at a time. It never waits for what follows a line, so the other end
 * of a pipe may wait for an answer. */
typedef struct FileLines FileLines;

/* It borrows the descriptor and the texts. A line may hold `limit` bytes of UTF-8. */
FileLines *file_lines_new(int descriptor, const char *source, const char *encoding, size_t limit);
/* Sets `*line`, which lasts until the next call, or null at the end. Nothing follows a failure. */
bool file_lines_next(FileLines *lines, const char **line, Error *error);
/* Puts the place of the last line before the error, and returns false. */
bool file_lines_blame(const FileLines *lines, Error *error);
void file_lines_free(FileLines *lines);
