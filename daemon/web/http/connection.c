#include "web/http/connection.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/now.h"

enum {
    MAX_INPUT = HTTP_MAX_HEADERS + HTTP_MAX_BODY,
    MAX_INPUT_OF_ALL = 32 * MIB, /* in requests that are larger than their headers may be */
    IDLE_MS = 60000,
    REQUEST_MS = 10000, /* from its first byte, and a millisecond more for each: */
    BYTES_PER_MS = 16,
    STALL_SECONDS = 30,
};

static size_t large_part(size_t input) {
    return input > HTTP_MAX_HEADERS ? input : 0;
}

static void set_input(HttpConnection *client, size_t input) {
    client->http_listener->large_input += large_part(input) - large_part(client->input);
    client->input = input;
}

static void enter_phase(HttpConnection *client, Phase phase, int64_t deadline_ms) {
    if (client->phase == DROPPED)
        return;
    client->phase = phase;
    event_del(client->deadline);
    if (deadline_ms)
        event_add(client->deadline,
                  &(struct timeval){deadline_ms / 1000, deadline_ms % 1000 * MICROS_PER_MILLI});
}

void http_connection_drop(HttpConnection *client) {
    enter_phase(client, DROPPED, 0);
    set_input(client, 0);
    event_active(client->deadline, EV_TIMEOUT, 0);
}

static void on_deadline(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    evhttp_connection_free(((HttpConnection *)context)->connection);
}

/* Those who have kept the door waiting longest make room. */
static void limit_large_input(HttpListener *http_listener) {
    HttpConnection *client;
    TAILQ_FOREACH(client, &http_listener->clients, link) {
        if (http_listener->large_input <= MAX_INPUT_OF_ALL)
            return;
        if (large_part(client->input))
            http_connection_drop(client);
    }
}

static void allow_time_to_ask(HttpConnection *client) {
    if (client->phase == IDLE)
        client->asking_since = now_monotonic();
    int64_t spent = (now_monotonic() - client->asking_since) / MICROS_PER_MILLI;
    int64_t left = REQUEST_MS + (int64_t)client->input / BYTES_PER_MS - spent;
    enter_phase(client, ASKING, left > 0 ? left : 1);
}

static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *change, void *context) {
    HttpConnection *client = context;
    if (!change->n_added || client->phase == DROPPED)
        return;
    /* A body that is too large is read and thrown away, so that its sender sees the refusal. */
    size_t received = client->input + change->n_added;
    set_input(client, received < MAX_INPUT ? received : MAX_INPUT);
    if (client->phase == IDLE || client->phase == ASKING)
        allow_time_to_ask(client);
    if (evbuffer_get_length(input) > (client->has_stream ? HTTP_MAX_HEADERS : MAX_INPUT))
        http_connection_drop(client);
    limit_large_input(client->http_listener);
}

HttpConnection *http_connection_new(HttpListener *http_listener, struct event_base *events) {
    HttpConnection *client = mem_new(1, sizeof *client);
    client->http_listener = http_listener;
    client->channel = bufferevent_socket_new(events, -1, BEV_OPT_CLOSE_ON_FREE);
    client->deadline = evtimer_new(events, on_deadline, client);
    bufferevent_incref(client->channel);
    return client;
}

void http_connection_free(HttpConnection *client) {
    event_free(client->deadline);
    bufferevent_decref(client->channel);
    free(client);
}

static void on_closed(struct evhttp_connection *connection, void *context) {
    (void)connection;
    HttpConnection *client = context;
    HttpListener *http_listener = client->http_listener;
    if (client->request) {
        client->farewell.call(client->farewell.context);
        /* When the client hangs up, libevent leaves an unanswered request to us. */
        if (!evhttp_request_get_connection(client->request))
            evhttp_request_free(client->request);
    }
    set_input(client, 0);
    http_listener->count--;
    http_listener->count_of[client->group]--;
    http_listener->streams -= client->has_stream;
    http_listener->streams_of[client->group] -= client->has_stream;
    TAILQ_REMOVE(&http_listener->clients, client, link);
    evbuffer_remove_cb(bufferevent_get_input(client->channel), on_input, client);
    http_connection_free(client);
}

void http_connection_watch(HttpConnection *client) {
    char *address = NULL;
    evhttp_connection_get_peer(client->connection, &address, &(ev_uint16_t){0});
    client->group = rate_group_of(address);
    evhttp_connection_set_closecb(client->connection, on_closed, client);
    evbuffer_add_cb(bufferevent_get_input(client->channel), on_input, client);
    bufferevent_set_timeouts(client->channel, NULL, &(struct timeval){STALL_SECONDS, 0});
    enter_phase(client, IDLE, IDLE_MS);
}

static void on_answer_sent(struct evhttp_request *request, void *context) {
    (void)request;
    enter_phase(context, IDLE, IDLE_MS);
}

void http_connection_take_request(HttpConnection *client, struct evhttp_request *request) {
    set_input(client, evbuffer_get_length(bufferevent_get_input(client->channel)));
    enter_phase(client, WAITING, 0);
    client->request = request;
    evhttp_request_set_on_complete_cb(request, on_answer_sent, client);
}

void http_connection_take_stream(HttpConnection *client) {
    client->has_stream = true;
    enter_phase(client, STREAMING, 0);
}

int http_connection_group(const HttpConnection *client) {
    return client->group;
}

void http_connection_trust(HttpConnection *client) {
    client->is_trusted = true;
}

void http_connection_await_answer(HttpConnection *client, Farewell farewell) {
    client->farewell = farewell;
}

void http_connection_answered(HttpConnection *client) {
    client->request = NULL;
    enter_phase(client, RECEIVING, 0);
}

size_t http_connection_backlog(const HttpConnection *client) {
    return evbuffer_get_length(bufferevent_get_output(client->channel));
}
