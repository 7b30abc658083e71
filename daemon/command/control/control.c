#include "command/control/control.h"

#include <errno.h>
#include <event2/listener.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/socket.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "command/control/socket.h"
#include "report/values.h"
#include "words/words.h"

enum { MAX_CONNECTIONS = 128 };

/* For sending the request, and again for taking each piece of the answer. */
static const struct timeval patience = {.tv_sec = 10};
static const struct timeval retry_delay = {.tv_usec = 200000};

typedef struct Connection {
    Control *control;
    int descriptor;
    struct event *ready, *deadline;
    Buffer text; /* the request so far */
    struct evbuffer *unsent;
    bool has_asked;
    LIST_ENTRY(Connection) link;
} Connection;

struct Control {
    CommandContext *daemon;
    Loop *loop;
    char *path;
    struct evconnlistener *listener;
    struct event *retry;
    int connection_count;
    LIST_HEAD(, Connection) connections;
};

static void drop(Connection *connection) {
    LIST_REMOVE(connection, link);
    connection->control->connection_count--;
    event_free(connection->ready);
    event_free(connection->deadline);
    close(connection->descriptor);
    buffer_free(&connection->text);
    evbuffer_free(connection->unsent);
    free(connection);
}

static void on_deadline(evutil_socket_t none, short what, void *connection) {
    (void)none, (void)what;
    drop(connection);
}

static void await(Connection *connection, short what, event_callback_fn callback) {
    event_assign(connection->ready, loop_events(connection->control->loop), connection->descriptor,
                 what | EV_PERSIST, callback, connection);
    event_add(connection->ready, NULL);
    event_add(connection->deadline, &patience);
}

static void on_writable(evutil_socket_t descriptor, short what, void *context) {
    (void)what;
    Connection *connection = context;
    int count = evbuffer_write(connection->unsent, descriptor);
    if (!evbuffer_get_length(connection->unsent) ||
        (count < 0 && errno != EAGAIN && errno != EINTR))
        drop(connection);
    else if (count > 0)
        event_add(connection->deadline, &patience);
}

static void answer(void *context, int status, Payload *body) {
    Connection *connection = context;
    evbuffer_add_printf(connection->unsent, CONTROL_ANSWER_BEGIN, status);
    payload_add_start_to(body, payload_size(body) - strlen("\n"), connection->unsent);
    evbuffer_add(connection->unsent, CONTROL_ANSWER_END, strlen(CONTROL_ANSWER_END));
    await(connection, EV_WRITE, on_writable);
}

static void refuse(Connection *connection, const Error *error) {
    Buffer line = {0};
    value_write_line(words_error_value(error), &line);
    Payload *body = payload_of(&line);
    answer(connection, (int)error->kind, body);
    payload_release(body);
}

static json_t *parse_request(const Buffer *text, Error *error) {
    if (text->length > CONTROL_MAX_REQUEST) {
        error_set(error, ERROR_TOO_LARGE, "request-too-large",
                  ARG_NUMBER("limit", CONTROL_MAX_REQUEST >> 20));
        return NULL;
    }
    json_error_t problem;
    json_t *request = json_loadb(buffer_text(text), text->length, JSON_REJECT_DUPLICATES, &problem);
    if (!request)
        error_set(error, ERROR_INPUT, "request-not-json", ARG_TEXT("why", problem.text));
    return request;
}

/* From here to its answer the client has no event, so nothing can free it. */
static void take_request(Connection *connection) {
    event_del(connection->ready);
    event_del(connection->deadline);
    connection->has_asked = true;
    Error error;
    json_t *request = parse_request(&connection->text, &error);
    if (request)
        command_run(connection->control->daemon, request, FROM_SOCKET, answer, connection);
    else
        refuse(connection, &error);
    json_decref(request);
}

static void on_readable(evutil_socket_t descriptor, short what, void *context) {
    (void)what;
    Connection *connection = context;
    char bytes[16384];
    ssize_t count = recv(descriptor, bytes, sizeof bytes, 0);
    if (count < 0) {
        if (errno != EAGAIN && errno != EINTR)
            drop(connection);
        return;
    }
    const char *end = memchr(bytes, '\n', (size_t)count);
    buffer_add_bytes(&connection->text, bytes, (size_t)(end ? end - bytes : count));
    if (end || !count || connection->text.length > CONTROL_MAX_REQUEST)
        take_request(connection);
}

static void on_accept(struct evconnlistener *listener, evutil_socket_t descriptor,
                      struct sockaddr *address, int length, void *context) {
    (void)listener, (void)address, (void)length;
    Control *control = context;
    if (control->connection_count == MAX_CONNECTIONS || !socket_peer_is_own_user(descriptor)) {
        close(descriptor);
        return;
    }
    struct event_base *events = loop_events(control->loop);
    Connection *connection = mem_new(1, sizeof *connection);
    *connection = (Connection){.control = control,
                               .descriptor = descriptor,
                               .unsent = evbuffer_new(),
                               .ready = event_new(events, -1, 0, NULL, NULL),
                               .deadline = evtimer_new(events, on_deadline, connection)};
    LIST_INSERT_HEAD(&control->connections, connection, link);
    control->connection_count++;
    await(connection, EV_READ, on_readable);
}

/* Out of descriptors, accepting fails for as long as the client waits, and would spin the loop. */
static void on_accept_failure(struct evconnlistener *listener, void *context) {
    evconnlistener_disable(listener);
    event_add(((Control *)context)->retry, &retry_delay);
}

static void on_retry(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    control_start(context);
}

Control *control_open(CommandContext *daemon, Error *error) {
    char *path = socket_path(event_set_database(daemon->event_set), error);
    int descriptor = path ? socket_listen(path) : -1;
    if (descriptor < 0) {
        if (path)
            error_set(error, ERROR_SYSTEM, "control-socket-failed", ARG_TEXT("path", path),
                      ARG_TEXT("why", strerror(errno)));
        free(path);
        return NULL;
    }
    Control *control = mem_new(1, sizeof *control);
    *control = (Control){.daemon = daemon, .loop = event_set_loop(daemon->event_set), .path = path};
    struct event_base *events = loop_events(control->loop);
    control->retry = evtimer_new(events, on_retry, control);
    control->listener = evconnlistener_new(
        events, on_accept, control,
        LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_DISABLED, 0, descriptor);
    evconnlistener_set_error_cb(control->listener, on_accept_failure);
    return control;
}

void control_start(Control *control) {
    evconnlistener_enable(control->listener);
}

void control_close(Control *control) {
    if (!control)
        return;
    unlink(control->path);
    evconnlistener_free(control->listener);
    event_free(control->retry);
    for (Connection *connection = LIST_FIRST(&control->connections), *next; connection;
         connection = next) {
        next = LIST_NEXT(connection, link);
        if (!connection->has_asked)
            drop(connection);
    }
    while (control->connection_count || control->daemon->under_way)
        loop_step(control->loop);
    free(control->path);
    free(control);
}
