#include "base/file_lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/file_encoding.h"

enum { END = -1, BYTES_TO_TELL_ENCODING = 4 };

struct FileLines {
    int descriptor;
    int fault; /* the errno of a failed read */
    Encoding encoding;
    bool after_return; /* the last line ended in CR, so an LF that follows belongs to it */
    size_t limit, number, length;
    char *raw, *decoded;
    size_t taken, filled;
    char block[64 * KIB];
};

FileLines *file_lines_new(int descriptor, size_t limit) {
    FileLines *lines = mem_new(1, sizeof *lines);
    lines->descriptor = descriptor;
    lines->limit = limit;
    lines->raw = mem_new(limit + 2, 2);
    return lines;
}

static bool read_more(FileLines *lines) {
    if (lines->taken == lines->filled)
        lines->taken = lines->filled = 0;
    ssize_t length;
    do
        length = read(lines->descriptor, lines->block + lines->filled,
                      sizeof lines->block - lines->filled);
    while (length < 0 && errno == EINTR);
    lines->fault = length < 0 ? errno : 0;
    lines->filled += length > 0 ? (size_t)length : 0;
    return length > 0;
}

static void tell_encoding(FileLines *lines) {
    while (lines->filled < BYTES_TO_TELL_ENCODING && !strpbrk(lines->block, "\r\n"))
        if (!read_more(lines))
            break;
    lines->encoding = file_encoding(lines->block, lines->filled);
}

static int take_byte(FileLines *lines) {
    if (lines->taken == lines->filled && !read_more(lines))
        return END;
    char byte = lines->block[lines->taken++];
    lines->raw[lines->length++] = byte;
    return (unsigned char)byte;
}

static int take_unit(FileLines *lines) {
    int first = take_byte(lines);
    int second = first == END || lines->encoding == UTF8 ? 0 : take_byte(lines);
    if (first == END || second == END)
        return END;
    return lines->encoding == UTF16_BE ? first << 8 | second : second << 8 | first;
}

/* Returns the unit at which it stopped: a line end, END, or the first past the limit. */
static int take_line(FileLines *lines) {
    lines->length = 0;
    int unit = take_unit(lines);
    if (unit == '\n' && lines->after_return) {
        lines->length = 0;
        unit = take_unit(lines);
    }
    for (size_t count = 0; unit != END && unit != '\n' && unit != '\r' && count < lines->limit;
         count++)
        unit = take_unit(lines);
    lines->after_return = unit == '\r';
    return unit;
}

bool file_lines_next(FileLines *lines, const char **line, Error *error) {
    *line = NULL;
    if (lines->number++ == 0)
        tell_encoding(lines);
    int last = take_line(lines);
    if (lines->fault)
        return error_system(error, "%zu: cannot read it: %s", lines->number,
                            strerror(lines->fault));
    if (last != END && last != '\n' && last != '\r')
        return error_input(error, "%zu: a line may hold %zu bytes at most", lines->number,
                           lines->limit);
    if (!lines->length)
        return true;
    free(lines->decoded);
    lines->decoded =
        file_decode_part(lines->raw, lines->length, lines->encoding, lines->number, error);
    if (!lines->decoded)
        return false;
    *line = *lines->decoded ? lines->decoded : NULL; /* a byte order mark alone is no line */
    *strchrnul(lines->decoded, '\n') = '\0';
    return true;
}

size_t file_lines_number(const FileLines *lines) {
    return lines->number;
}

void file_lines_free(FileLines *lines) {
    free(lines->decoded);
    free(lines->raw);
    free(lines);
}
