#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/decoder.h"

enum { PIPE_PATIENCE_SECONDS = 5, BLOCK_BYTES = 16 * KIB };

static bool refuse_size(size_t limit, Error *error) {
    if (limit % MIB == 0)
        return error_set(error, ERROR_INPUT, "file-above-mib", ARG_NUMBER("limit", limit >> 20));
    return error_set(error, ERROR_INPUT, "file-above-bytes", ARG_NUMBER("limit", limit));
}

/* For errno. The causes that users meet are worded in their language. */
static bool refuse_reading(ErrorKind kind, Error *error) {
    if (errno == ENOENT || errno == EACCES)
        return error_set(error, kind, errno == ENOENT ? "file-missing" : "file-forbidden");
    return error_set(error, kind, "file-unreadable", ARG_TEXT("why", strerror(errno)));
}

static bool refuse_nul(Error *error) {
    return error_set(error, ERROR_INPUT, "nul-byte", ARG_CODE("advice", "name-the-encoding"));
}

static bool blame_file(const char *source, Error *error) {
    return error_wrap(error, "in", ARG_TEXT("place", source));
}

static bool blame_line(const char *source, size_t line, Error *error) {
    return error_wrap(error, "at-line", ARG_TEXT("path", source), ARG_NUMBER("line", line));
}

/* As decoder_add(), but a NUL is a fault too, and errors have their line. */
static bool decode(Decoder *decoder, const char *source, const char *bytes, size_t length,
                   Buffer *text, Error *error) {
    size_t before = text->length;
    bool fits = decoder_add(decoder, bytes, length, text, error);
    if (memchr(buffer_text(text) + before, '\0', text->length - before))
        fits = refuse_nul(error);
    if (fits)
        return true;
    size_t line = 1;
    for (const char *at = buffer_text(text); (at = strchr(at, '\n')); at++)
        line++;
    return blame_line(source, line, error);
}

static char *take_if(bool is_whole, Buffer *text) {
    if (is_whole)
        return buffer_take(text);
    buffer_free(text);
    return NULL;
}

char *file_decode(const char *source, const char *encoding, const char *bytes, size_t length,
                  Error *error) {
    Decoder *decoder = decoder_new(encoding);
    Buffer text = {0};
    bool is_whole = decode(decoder, source, bytes, length, &text, error) &&
                    decode(decoder, source, NULL, 0, &text, error);
    decoder_free(decoder);
    return take_if(is_whole, &text);
}

static bool check_kind(const char *path, size_t limit, bool *is_pipe, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return refuse_reading(ERROR_INPUT, error);
    if (S_ISDIR(status.st_mode))
        return error_set(error, ERROR_INPUT, "file-is-folder");
    if (!S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode))
        return error_set(error, ERROR_INPUT, "file-is-device");
    *is_pipe = S_ISFIFO(status.st_mode);
    return (size_t)status.st_size <= limit || refuse_size(limit, error);
}

/* The length is 0 at the end. */
static bool read_block(int file, bool may_stall, char *block, size_t *length, Error *error) {
    for (;;) {
        struct pollfd wanted = {.fd = file, .events = POLLIN};
        int ready = may_stall ? poll(&wanted, 1, PIPE_PATIENCE_SECONDS * 1000) : 1;
        if (ready == 0)
            return error_set(error, ERROR_INPUT, "pipe-silent",
                             ARG_NUMBER("seconds", PIPE_PATIENCE_SECONDS));
        ssize_t count = ready < 0 ? -1 : read(file, block, BLOCK_BYTES);
        *length = count > 0 ? (size_t)count : 0;
        if (count >= 0)
            return true;
        if (errno != EINTR && !(errno == EAGAIN && may_stall))
            return refuse_reading(ERROR_SYSTEM, error);
    }
}

/* Without a decoder, the text is the bytes as they are. */
static bool read_whole(const char *path, size_t limit, Decoder *decoder, Buffer *text,
                       Error *error) {
    bool is_pipe = false;
    if (!check_kind(path, limit, &is_pipe, error))
        return blame_file(path, error);
    /* Without O_NONBLOCK, opening a pipe that has no writer would wait for ever. */
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (file < 0)
        return refuse_reading(ERROR_INPUT, error) || blame_file(path, error);
    char block[BLOCK_BYTES];
    bool is_sound = true;
    for (size_t length = 1, total = 0; is_sound && length; total += length) {
        is_sound = read_block(file, is_pipe, block, &length, error) &&
                   (total + length <= limit || refuse_size(limit, error));
        if (!is_sound)
            blame_file(path, error);
        else if (decoder)
            is_sound = decode(decoder, path, block, length, text, error);
        else
            buffer_add_bytes(text, block, length);
    }
    close(file);
    return is_sound;
}

char *file_read_text(const char *path, const char *encoding, size_t limit, Error *error) {
    Decoder *decoder = decoder_new(encoding);
    Buffer text = {0};
    bool is_whole = read_whole(path, limit, decoder, &text, error);
    decoder_free(decoder);
    return take_if(is_whole, &text);
}

bool file_read_bytes(const char *path, size_t limit, Buffer *bytes, Error *error) {
    return read_whole(path, limit, NULL, bytes, error);
}

struct FileLines {
    int descriptor;
    const char *source;
    Decoder *decoder;
    size_t limit, number;
    Buffer text;
    size_t taken; /* the bytes of the text that earlier lines hold */
    bool has_ended;
    Error fault; /* what ended the text, which is told once the lines before it are taken */
};

FileLines *file_lines_new(int descriptor, const char *source, const char *encoding, size_t limit) {
    FileLines *lines = mem_new(1, sizeof *lines);
    lines->descriptor = descriptor;
    lines->source = source;
    lines->decoder = decoder_new(encoding);
    lines->limit = limit;
    buffer_add(&lines->text, "");
    return lines;
}

static void read_more(FileLines *lines) {
    Buffer *text = &lines->text;
    text->length -= lines->taken;
    memmove(text->data, text->data + lines->taken, text->length + 1);
    lines->taken = 0;
    char block[BLOCK_BYTES];
    size_t length = 0;
    lines->has_ended = !read_block(lines->descriptor, false, block, &length, &lines->fault) ||
                       !decoder_add(lines->decoder, block, length, text, &lines->fault) || !length;
}

/* Reads on until the next line is whole, or too long. Returns its length. */
static size_t measure_line(FileLines *lines) {
    for (size_t length = 0;; read_more(lines)) {
        const char *start = lines->text.data + lines->taken;
        size_t known = lines->text.length - lines->taken;
        const char *end = memchr(start + length, '\n', known - length);
        length = end ? (size_t)(end - start) : known;
        if (end || length > lines->limit || lines->has_ended)
            return length;
    }
}

bool file_lines_next(FileLines *lines, const char **line, Error *error) {
    lines->number++;
    size_t length = measure_line(lines);
    char *start = lines->text.data + lines->taken;
    bool is_ended = start[length] == '\n';
    *line = length || is_ended ? start : NULL;
    start[length] = '\0';
    lines->taken += length + is_ended;
    if (length > lines->limit)
        error_set(error, ERROR_INPUT, "line-above-bytes", ARG_NUMBER("limit", lines->limit));
    else if (strlen(start) < length)
        refuse_nul(error);
    else if (!is_ended && lines->fault.kind)
        *error = lines->fault;
    else
        return true;
    return file_lines_blame(lines, error);
}

bool file_lines_blame(const FileLines *lines, Error *error) {
    return blame_line(lines->source, lines->number, error);
}

void file_lines_free(FileLines *lines) {
    decoder_free(lines->decoder);
    buffer_free(&lines->text);
    free(lines);
}
