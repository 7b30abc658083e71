#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/buffer.h"

enum { PIPE_PATIENCE_SECONDS = 5 };

static bool refuse_size(size_t limit, Error *error) {
    if (limit % MIB == 0)
        return error_input(error, "it is larger than the limit of %zu MiB", limit / MIB);
    return error_input(error, "it is larger than the limit of %zu bytes", limit);
}

static bool check_kind(const char *path, size_t limit, bool *is_pipe, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return error_input(error, "cannot read it: %s", strerror(errno));
    if (S_ISDIR(status.st_mode))
        return error_input(error, "it is a folder; a text file is needed");
    if (!S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode))
        return error_input(error, "it is a device or a socket; a text file is needed");
    *is_pipe = S_ISFIFO(status.st_mode);
    return (size_t)status.st_size <= limit || refuse_size(limit, error);
}

/* Three zero bytes in a row are text in no encoding, so the rest need not be read. */
static bool is_binary(const char *block, size_t length) {
    return memmem(block, length, (char[3]){0}, 3) != NULL;
}

static bool read_to_end(int file, bool is_pipe, size_t limit, Buffer *bytes, Error *error) {
    char block[16 * KIB];
    while (bytes->length <= limit) {
        struct pollfd wanted = {.fd = file, .events = POLLIN};
        int ready = is_pipe ? poll(&wanted, 1, PIPE_PATIENCE_SECONDS * 1000) : 1;
        if (ready == 0)
            return error_input(error, "it is a pipe that gave nothing for %d s and did not end",
                               PIPE_PATIENCE_SECONDS);
        ssize_t length = ready < 0 ? -1 : read(file, block, sizeof block);
        if (length == 0)
            return true;
        if (length > 0)
            buffer_add_bytes(bytes, block, (size_t)length);
        else if (errno != EINTR && errno != EAGAIN)
            return error_system(error, "cannot read it: %s", strerror(errno));
        if (length > 0 && is_binary(block, (size_t)length))
            return true;
    }
    return refuse_size(limit, error);
}

static bool read_bytes(const char *path, size_t limit, Buffer *bytes, Error *error) {
    bool is_pipe = false;
    if (!check_kind(path, limit, &is_pipe, error))
        return false;
    /* Without O_NONBLOCK, opening a pipe that has no writer would wait for ever. */
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (file < 0)
        return error_input(error, "cannot read it: %s", strerror(errno));
    bool whole = read_to_end(file, is_pipe, limit, bytes, error);
    close(file);
    return whole;
}

char *file_read_text(const char *path, size_t limit, Error *error) {
    Buffer bytes = {0};
    bool whole = read_bytes(path, limit, &bytes, error);
    char *text = whole ? file_decode(buffer_text(&bytes), bytes.length, error) : NULL;
    if (!text)
        error_prefix(error, whole ? "%s:" : "%s: ", path);
    buffer_free(&bytes);
    return text;
}
