#include "command/remote.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "command/control.h"
#include "command/socket.h"
#include "report/values.h"

/* Trying a field of engines, or copying a large database, takes minutes. */
enum { PATIENCE_MINUTES = 30 };

static int reach(const char *database, Error *error) {
    char *path = socket_path(database, error);
    int descriptor = path ? socket_connect(path) : -1;
    if (!path)
        error_prefix(error, "no daemon holds ");
    else if (descriptor < 0 && (errno == ENOENT || errno == ECONNREFUSED))
        error_system(error, "no daemon holds %s; `gomokud serve` starts one", database);
    else if (descriptor < 0)
        error_system(error, "cannot reach the daemon at %s: %s", path, strerror(errno));
    else if (!socket_peer_is_own_user(descriptor)) {
        error_system(error, "the daemon at %s is another user's", path);
        close(descriptor);
        descriptor = -1;
    }
    free(path);
    return descriptor;
}

static bool wait_for(int descriptor, short event, Error *error) {
    struct pollfd watched = {.fd = descriptor, .events = event};
    return poll(&watched, 1, PATIENCE_MINUTES * 60 * 1000) != 0 ||
           error_system(error, "the daemon has not answered in %d minutes", PATIENCE_MINUTES);
}

static bool send_all(int descriptor, const Buffer *line, Error *error) {
    for (size_t sent = 0; sent < line->length;) {
        if (!wait_for(descriptor, POLLOUT, error))
            return false;
        ssize_t count = send(descriptor, line->data + sent, line->length - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EAGAIN && errno != EINTR)
            return error_system(error, "the daemon did not take the command: %s", strerror(errno));
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool receive_all(int descriptor, Buffer *line, Error *error) {
    while (wait_for(descriptor, POLLIN, error)) {
        char bytes[16384];
        ssize_t count = recv(descriptor, bytes, sizeof bytes, 0);
        if (count > 0)
            buffer_add_bytes(line, bytes, (size_t)count);
        else if (!count || (errno != EAGAIN && errno != EINTR))
            return true;
    }
    return false;
}

static json_t *read_answer(const Buffer *line, int *status, Error *error) {
    json_t *answer = json_loadb(buffer_text(line), line->length, 0, NULL), *body = NULL;
    if (!answer || json_unpack(answer, "{sisO}", "status", status, "body", &body) != 0)
        error_system(error, "the daemon went away without an answer, so the command may or may "
                            "not have been done");
    json_decref(answer);
    return body;
}

json_t *remote_ask(const char *database, const json_t *request, int *status, Error *error) {
    Buffer question = {0}, answer = {0};
    json_t *body = NULL;
    value_write_line(json_deep_copy(request), &question);
    int descriptor = -1;
    if (question.length > CONTROL_MAX_REQUEST)
        error_input(error, "the command is too large; the limit is %d bytes", CONTROL_MAX_REQUEST);
    else
        descriptor = reach(database, error);
    if (descriptor >= 0) {
        if (send_all(descriptor, &question, error) && receive_all(descriptor, &answer, error))
            body = read_answer(&answer, status, error);
        close(descriptor);
    }
    buffer_free(&question);
    buffer_free(&answer);
    return body;
}
