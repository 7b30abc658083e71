#include "command/control.h"

#include <errno.h>
#include <event2/listener.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/socket.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "command/socket.h"
#include "report/values.h"

enum { MAX_CLIENTS = 128 };

/* For sending the request, and again for taking the answer. */
static const struct timeval patience = {.tv_sec = 10};
static const struct timeval rest_after_failure = {.tv_usec = 200000};

typedef struct Client {
    Control *control;
    int descriptor;
    struct event *traffic, *deadline;
    Buffer text; /* the request so far, and then the answer */
    size_t sent;
    bool has_asked;
    LIST_ENTRY(Client) link;
} Client;

struct Control {
    CommandContext *daemon;
    Loop *loop;
    char *path;
    struct evconnlistener *listener;
    struct event *recovery;
    int client_count;
    LIST_HEAD(, Client) clients;
};

static void drop(Client *client) {
    LIST_REMOVE(client, link);
    client->control->client_count--;
    event_free(client->traffic);
    event_free(client->deadline);
    close(client->descriptor);
    buffer_free(&client->text);
    free(client);
}

static void on_deadline(evutil_socket_t none, short what, void *client) {
    (void)none, (void)what;
    drop(client);
}

static void await(Client *client, short what, event_callback_fn callback) {
    event_assign(client->traffic, loop_events(client->control->loop), client->descriptor,
                 what | EV_PERSIST, callback, client);
    event_add(client->traffic, NULL);
    event_add(client->deadline, &patience);
}

static void on_writable(evutil_socket_t descriptor, short what, void *context) {
    (void)what;
    Client *client = context;
    ssize_t count = send(descriptor, client->text.data + client->sent,
                         client->text.length - client->sent, MSG_NOSIGNAL);
    if (count > 0)
        client->sent += (size_t)count;
    if (client->sent == client->text.length || (count < 0 && errno != EAGAIN && errno != EINTR))
        drop(client);
}

static void answer(void *context, int status, const json_t *body) {
    Client *client = context;
    buffer_clear(&client->text);
    value_write_line(json_pack("{sisO}", "status", status, "body", body), &client->text);
    await(client, EV_WRITE, on_writable);
}

static void refuse(Client *client, ErrorKind status, const char *what, const char *detail) {
    char *text = mem_format("the request is %s: %s", what, detail);
    json_t *body = json_pack("{so}", "error", value_text(text));
    answer(client, (int)status, body);
    json_decref(body);
    free(text);
}

/* From here to its answer the client has no event, so nothing can free it. */
static void take_request(Client *client) {
    event_del(client->traffic);
    event_del(client->deadline);
    client->has_asked = true;
    if (client->text.length > CONTROL_MAX_REQUEST) {
        refuse(client, ERROR_TOO_LARGE, "too large", "the limit is 1 MiB");
        return;
    }
    json_error_t problem;
    json_t *request = json_loadb(buffer_text(&client->text), client->text.length,
                                 JSON_REJECT_DUPLICATES, &problem);
    if (request)
        command_run(client->control->daemon, request, FROM_SOCKET, answer, client);
    else
        refuse(client, ERROR_INPUT, "not JSON", problem.text);
    json_decref(request);
}

static void on_readable(evutil_socket_t descriptor, short what, void *context) {
    (void)what;
    Client *client = context;
    char bytes[16384];
    ssize_t count = recv(descriptor, bytes, sizeof bytes, 0);
    if (count < 0) {
        if (errno != EAGAIN && errno != EINTR)
            drop(client);
        return;
    }
    const char *end = memchr(bytes, '\n', (size_t)count);
    buffer_add_bytes(&client->text, bytes, (size_t)(end ? end - bytes : count));
    if (end || !count || client->text.length > CONTROL_MAX_REQUEST)
        take_request(client);
}

static void on_client(struct evconnlistener *listener, evutil_socket_t descriptor,
                      struct sockaddr *address, int length, void *context) {
    (void)listener, (void)address, (void)length;
    Control *control = context;
    if (control->client_count == MAX_CLIENTS || !socket_peer_is_own_user(descriptor)) {
        close(descriptor);
        return;
    }
    struct event_base *events = loop_events(control->loop);
    Client *client = mem_new(1, sizeof *client);
    *client = (Client){.control = control,
                       .descriptor = descriptor,
                       .traffic = event_new(events, -1, 0, NULL, NULL),
                       .deadline = evtimer_new(events, on_deadline, client)};
    LIST_INSERT_HEAD(&control->clients, client, link);
    control->client_count++;
    await(client, EV_READ, on_readable);
}

/* Out of descriptors, accepting fails for as long as the client waits, and would spin the loop. */
static void on_accept_failure(struct evconnlistener *listener, void *context) {
    evconnlistener_disable(listener);
    event_add(((Control *)context)->recovery, &rest_after_failure);
}

static void on_rested(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    control_start(context);
}

Control *control_open(CommandContext *daemon, Error *error) {
    char *path = socket_path(event_set_database(daemon->event_set), error);
    int descriptor = path ? socket_listen(path) : -1;
    if (descriptor < 0) {
        if (path)
            error_system(error, "cannot make the control socket %s: %s", path, strerror(errno));
        free(path);
        return NULL;
    }
    Control *control = mem_new(1, sizeof *control);
    *control = (Control){.daemon = daemon,
                         .loop = threads_main_loop(event_set_threads(daemon->event_set)),
                         .path = path};
    struct event_base *events = loop_events(control->loop);
    control->recovery = evtimer_new(events, on_rested, control);
    control->listener = evconnlistener_new(
        events, on_client, control,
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
    event_free(control->recovery);
    for (Client *client = LIST_FIRST(&control->clients), *next; client; client = next) {
        next = LIST_NEXT(client, link);
        if (!client->has_asked)
            drop(client);
    }
    while (control->client_count || control->daemon->under_way)
        loop_step(control->loop);
    free(control->path);
    free(control);
}
