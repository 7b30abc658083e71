#include "command/control/remote.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "command/control/control.h"
#include "command/control/socket.h"
#include "report/values.h"
#include "words/words.h"

/* Trying a field of engines, or copying a large database, takes minutes. */
enum { PATIENCE_MINUTES = 30 };

static int reach(const char *database, Error *error) {
    char *path = socket_path(database, error);
    int descriptor = path ? socket_connect(path) : -1;
    if (!path)
        error_wrap(error, "no-daemon-without-database");
    else if (descriptor < 0 && (errno == ENOENT || errno == ECONNREFUSED))
        error_set(error, ERROR_SYSTEM, "no-daemon", ARG_TEXT("database", database));
    else if (descriptor < 0)
        error_set(error, ERROR_SYSTEM, "daemon-unreachable", ARG_TEXT("path", path),
                  ARG_TEXT("why", strerror(errno)));
    else if (!socket_peer_is_own_user(descriptor)) {
        error_set(error, ERROR_SYSTEM, "daemon-of-another-user", ARG_TEXT("path", path));
        close(descriptor);
        descriptor = -1;
    }
    free(path);
    return descriptor;
}

static bool await_socket(int descriptor, short event, Error *error) {
    struct pollfd watched = {.fd = descriptor, .events = event};
    return poll(&watched, 1, PATIENCE_MINUTES * 60 * 1000) != 0 ||
           error_set(error, ERROR_SYSTEM, "daemon-silent", ARG_NUMBER("minutes", PATIENCE_MINUTES));
}

static bool send_all(int descriptor, const Buffer *line, Error *error) {
    for (size_t sent = 0; sent < line->length;) {
        if (!await_socket(descriptor, POLLOUT, error))
            return false;
        ssize_t count = send(descriptor, line->data + sent, line->length - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EAGAIN && errno != EINTR)
            return error_set(error, ERROR_SYSTEM, "command-not-taken",
                             ARG_TEXT("why", strerror(errno)));
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool remote_fail_unanswered(Error *error) {
    return error_set(error, ERROR_SYSTEM, "daemon-went-away");
}

/* All of it first: the daemon does not wait for a pager, and half an answer is none. */
static bool receive_line(void *content, FILE *out, Error *error) {
    int descriptor = *(const int *)content;
    while (await_socket(descriptor, POLLIN, error)) {
        char bytes[65536];
        ssize_t count = recv(descriptor, bytes, sizeof bytes, 0);
        if (!count || (count < 0 && errno != EAGAIN && errno != EINTR))
            return remote_fail_unanswered(error);
        if (count > 0 && (!fwrite(bytes, (size_t)count, 1, out) || bytes[count - 1] == '\n'))
            return true;
    }
    return false;
}

static Payload *exchange(const char *database, const Buffer *line, Error *error) {
    int descriptor = reach(database, error);
    if (descriptor < 0)
        return NULL;
    Payload *received =
        send_all(descriptor, line, error) ? payload_write(receive_line, &descriptor, error) : NULL;
    close(descriptor);
    return received;
}

static bool find_body(RemoteAnswer *answer, Error *error) {
    int start = 0;
    /* NOLINTNEXTLINE(cert-err34-c): our own daemon wrote the number */
    if (fscanf(answer->body, CONTROL_ANSWER_BEGIN "%n", &answer->status, &start) != 1 || !start)
        return remote_fail_unanswered(error);
    answer->length = payload_size(answer->received) - (size_t)start - strlen(CONTROL_ANSWER_END);
    return true;
}

bool remote_open(const char *database, const json_t *request, RemoteAnswer *answer, Error *error) {
    Buffer line = {0};
    value_write_line(json_deep_copy(request), &line);
    *answer = (RemoteAnswer){0};
    bool is_open = (line.length <= CONTROL_MAX_REQUEST ||
                    error_set(error, ERROR_INPUT, "command-too-large",
                              ARG_NUMBER("limit", CONTROL_MAX_REQUEST))) &&
                   (answer->received = exchange(database, &line, error)) &&
                   (answer->body = payload_open(answer->received, error)) &&
                   find_body(answer, error);
    buffer_free(&line);
    if (!is_open)
        remote_close(answer);
    return is_open;
}

json_t *remote_read(RemoteAnswer *answer, Error *error) {
    json_t *body = json_loadf(answer->body, JSON_DISABLE_EOF_CHECK, NULL);
    if (!body)
        remote_fail_unanswered(error);
    return body;
}

void remote_close(RemoteAnswer *answer) {
    if (answer->body)
        fclose(answer->body);
    payload_release(answer->received);
    *answer = (RemoteAnswer){0};
}

json_t *remote_ask(const char *database, const json_t *request, int *status, Error *error) {
    RemoteAnswer answer;
    if (!remote_open(database, request, &answer, error))
        return NULL;
    *status = answer.status;
    json_t *body = remote_read(&answer, error);
    remote_close(&answer);
    return body;
}

bool remote_check(int status, const json_t *body, Error *error) {
    if (status == ANSWER_OK)
        return true;
    const json_t *whole = json_object_get(body, "sentence");
    Buffer why = {0};
    words_add_value(&why, words_terminal_language(), whole ? whole : body);
    bool may_pass = status == ERROR_SYSTEM || status == ERROR_TOO_MANY;
    error_set(error, may_pass ? ERROR_SYSTEM : (ErrorKind)status, "as-written",
              ARG_TEXT("text", buffer_text(&why)));
    buffer_free(&why);
    return false;
}
