#include "web/http/listener.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/resource.h>

#include "arbiter/support/memory.h"
#include "base/cores.h"
#include "base/file.h"
#include "base/now.h"
#include "web/http/rate.h"

enum {
    MAX_CONNECTIONS = 8192,
    MAX_CONNECTIONS_OF_AN_ADDRESS = 4096,
    MIN_CONNECTIONS = 8,
    ACCEPTED_AT_ONCE = 4, /* accepted before any of them is looked at */
    RETRY_MS = 500,
    CLOSING_MS = 1000,
    MAX_INPUT = HTTP_MAX_HEADERS + HTTP_MAX_BODY,
    MAX_INPUT_OF_ALL = 32 * MIB, /* in requests that are larger than their headers may be */
    IDLE_MS = 60000,
    REQUEST_MS = 10000, /* from its first byte, and a millisecond more for each: */
    BYTES_PER_MS = 16,
    STALL_SECONDS = 30,
};

typedef enum { IDLE, ASKING, WAITING, RECEIVING, STREAMING, DROPPED } ConnectionPhase;

struct HttpConnection {
    HttpListener *listener;
    struct bufferevent *channel; /* we hold a reference */
    struct evhttp_connection *http;
    struct evhttp_request *request; /* while it is ours to answer */
    CloseHandler on_close;
    struct event *deadline;
    ConnectionPhase phase;
    int group;
    bool is_trusted, has_stream;
    Micros asking_since;
    size_t input; /* received since its last request was complete */
    TAILQ_ENTRY(HttpConnection) link;
};

typedef TAILQ_HEAD(ConnectionList, HttpConnection) ConnectionList;

struct HttpListener {
    const EventSet *event_set;
    struct event_base *events;
    struct evhttp *http;
    struct evconnlistener *acceptor;
    struct event *admit_soon, *retry;
    RequestHandler *handle;
    void *context;
    bool is_open;
    ConnectionList connections; /* whoever has been silent longest comes first */
    ConnectionList accepted;    /* accepted, and not yet looked at */
    HttpConnection **by_descriptor;
    int descriptor_room, count, accepted_count, streams;
    size_t large_input;
    int count_of[CALLER_GROUPS], streams_of[CALLER_GROUPS];
};

static size_t large_part(size_t input) {
    return input > HTTP_MAX_HEADERS ? input : 0;
}

static void set_input(HttpConnection *connection, size_t input) {
    connection->listener->large_input += large_part(input) - large_part(connection->input);
    connection->input = input;
}

static void enter_phase(HttpConnection *connection, ConnectionPhase phase, int64_t deadline_ms) {
    if (connection->phase == DROPPED)
        return;
    connection->phase = phase;
    event_del(connection->deadline);
    if (deadline_ms)
        event_add(connection->deadline,
                  &(struct timeval){deadline_ms / 1000, deadline_ms % 1000 * MICROS_PER_MILLI});
}

void http_connection_drop(HttpConnection *connection) {
    enter_phase(connection, DROPPED, 0);
    set_input(connection, 0);
    event_active(connection->deadline, EV_TIMEOUT, 0);
}

static void on_deadline(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    evhttp_connection_free(((HttpConnection *)context)->http);
}

/* The oldest unfinished uploads make room. */
static void limit_large_input(HttpListener *listener) {
    HttpConnection *connection;
    TAILQ_FOREACH(connection, &listener->connections, link) {
        if (listener->large_input <= MAX_INPUT_OF_ALL)
            return;
        if (large_part(connection->input))
            http_connection_drop(connection);
    }
}

static void allow_time_to_ask(HttpConnection *connection) {
    if (connection->phase == IDLE)
        connection->asking_since = now_monotonic();
    int64_t spent = (now_monotonic() - connection->asking_since) / MICROS_PER_MILLI;
    int64_t left = REQUEST_MS + (int64_t)connection->input / BYTES_PER_MS - spent;
    enter_phase(connection, ASKING, left > 0 ? left : 1);
}

static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *change, void *context) {
    HttpConnection *connection = context;
    if (!change->n_added || connection->phase == DROPPED)
        return;
    /* A body that is too large is read and thrown away, so that its sender sees the refusal. */
    size_t received = connection->input + change->n_added;
    set_input(connection, received < MAX_INPUT ? received : MAX_INPUT);
    if (connection->phase == IDLE || connection->phase == ASKING)
        allow_time_to_ask(connection);
    if (evbuffer_get_length(input) > (connection->has_stream ? HTTP_MAX_HEADERS : MAX_INPUT))
        http_connection_drop(connection);
    limit_large_input(connection->listener);
}

/* It has a channel, but libevent has not made its end yet. */
static HttpConnection *connection_new(HttpListener *listener, struct event_base *events) {
    HttpConnection *connection = mem_new(1, sizeof *connection);
    connection->listener = listener;
    connection->channel = bufferevent_socket_new(events, -1, BEV_OPT_CLOSE_ON_FREE);
    connection->deadline = evtimer_new(events, on_deadline, connection);
    bufferevent_incref(connection->channel);
    return connection;
}

static void connection_free(HttpConnection *connection) {
    event_free(connection->deadline);
    bufferevent_decref(connection->channel);
    free(connection);
}

static void on_closed(struct evhttp_connection *http, void *context) {
    (void)http;
    HttpConnection *connection = context;
    HttpListener *listener = connection->listener;
    if (connection->request) {
        connection->on_close.call(connection->on_close.context);
        /* When the client hangs up, libevent leaves an unanswered request to us. */
        if (!evhttp_request_get_connection(connection->request))
            evhttp_request_free(connection->request);
    }
    set_input(connection, 0);
    listener->count--;
    listener->count_of[connection->group]--;
    listener->streams -= connection->has_stream;
    listener->streams_of[connection->group] -= connection->has_stream;
    TAILQ_REMOVE(&listener->connections, connection, link);
    evbuffer_remove_cb(bufferevent_get_input(connection->channel), on_input, connection);
    connection_free(connection);
}

static void watch(HttpConnection *connection) {
    char *address = NULL;
    evhttp_connection_get_peer(connection->http, &address, &(ev_uint16_t){0});
    connection->group = rate_group_of(address);
    evhttp_connection_set_closecb(connection->http, on_closed, connection);
    evbuffer_add_cb(bufferevent_get_input(connection->channel), on_input, connection);
    bufferevent_set_timeouts(connection->channel, NULL, &(struct timeval){STALL_SECONDS, 0});
    enter_phase(connection, IDLE, IDLE_MS);
}

static void on_answer_sent(struct evhttp_request *request, void *context) {
    (void)request;
    enter_phase(context, IDLE, IDLE_MS);
}

static void take_request(HttpConnection *connection, struct evhttp_request *request) {
    set_input(connection, evbuffer_get_length(bufferevent_get_input(connection->channel)));
    enter_phase(connection, WAITING, 0);
    connection->request = request;
    evhttp_request_set_on_complete_cb(request, on_answer_sent, connection);
}

int http_connection_group(const HttpConnection *connection) {
    return connection->group;
}

void http_connection_trust(HttpConnection *connection) {
    connection->is_trusted = true;
}

void http_connection_await_answer(HttpConnection *connection, CloseHandler on_close) {
    connection->on_close = on_close;
}

void http_connection_answered(HttpConnection *connection) {
    connection->request = NULL;
    enter_phase(connection, RECEIVING, 0);
}

size_t http_connection_backlog(const HttpConnection *connection) {
    return evbuffer_get_length(bufferevent_get_output(connection->channel));
}

/* Tables come first, and a quarter of what they leave is kept for tournaments yet to be added. */
static int capacity(const HttpListener *listener) {
    int tables = 0;
    for (int i = 0; i < event_set_count(listener->event_set); i++) {
        const Runner *runner = event_set_runner(listener->event_set, i);
        if (runner_state(runner) != STATE_FINISHED)
            tables += runner_event(runner)->config->concurrency;
    }
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    int64_t spare = (int64_t)(limit.rlim_cur < INT32_MAX ? limit.rlim_cur : INT32_MAX) -
                    threads_descriptors_for(tables > cores_count() ? tables : cores_count());
    int64_t share = spare * 3 / 4 - ACCEPTED_AT_ONCE;
    return share > MAX_CONNECTIONS   ? MAX_CONNECTIONS
           : share < MIN_CONNECTIONS ? MIN_CONNECTIONS
                                     : (int)share;
}

/* The lowest is dropped first. */
static int priority(const HttpConnection *connection) {
    if (connection->phase == DROPPED)
        return 0;
    bool is_served = connection->phase == WAITING || connection->phase == STREAMING;
    return 2 * is_served + connection->is_trusted;
}

static void evict(HttpListener *listener, const HttpConnection *spared, bool of_its_address) {
    HttpConnection *victim = NULL, *connection;
    TAILQ_FOREACH(connection, &listener->connections, link) {
        if (connection == spared || (of_its_address && connection->group != spared->group))
            continue;
        if (!victim || priority(connection) < priority(victim))
            victim = connection;
        if (priority(victim) == 0)
            break;
    }
    if (victim)
        evhttp_connection_free(victim->http);
}

static void index_by_descriptor(HttpListener *listener, HttpConnection *connection,
                                int descriptor) {
    if (descriptor >= listener->descriptor_room) {
        listener->descriptor_room = 2 * (descriptor + 1);
        listener->by_descriptor = mem_resize(
            listener->by_descriptor, (size_t)listener->descriptor_room, sizeof(HttpConnection *));
    }
    listener->by_descriptor[descriptor] = connection;
}

static void admit(HttpListener *listener, HttpConnection *connection) {
    int descriptor = bufferevent_getfd(connection->channel);
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    index_by_descriptor(listener, connection, descriptor);
    watch(connection);
    TAILQ_INSERT_TAIL(&listener->connections, connection, link);
    listener->count++;
    if (++listener->count_of[connection->group] > MAX_CONNECTIONS_OF_AN_ADDRESS)
        evict(listener, connection, true);
    for (int room = capacity(listener); listener->count > room;)
        evict(listener, connection, false);
}

static void admit_new(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    HttpListener *listener = context;
    for (HttpConnection *connection; (connection = TAILQ_FIRST(&listener->accepted));) {
        TAILQ_REMOVE(&listener->accepted, connection, link);
        /* The only way to a connection that has not yet sent a request. */
        void *http = NULL;
        bufferevent_getcb(connection->channel, NULL, NULL, NULL, &http);
        connection->http = http;
        if (http)
            admit(listener, connection);
        else
            connection_free(connection);
    }
    listener->accepted_count = 0;
    if (listener->is_open)
        evconnlistener_enable(listener->acceptor);
}

/* libevent makes the connection after this returns, and reads from it only after admit_new(). */
static struct bufferevent *on_accept(struct event_base *events, void *context) {
    HttpListener *listener = context;
    HttpConnection *connection = connection_new(listener, events);
    TAILQ_INSERT_TAIL(&listener->accepted, connection, link);
    if (++listener->accepted_count == ACCEPTED_AT_ONCE)
        evconnlistener_disable(listener->acceptor);
    event_active(listener->admit_soon, EV_TIMEOUT, 0);
    return connection->channel;
}

static void on_request(struct evhttp_request *request, void *context) {
    HttpListener *listener = context;
    struct evhttp_connection *http = evhttp_request_get_connection(request);
    struct bufferevent *channel = evhttp_connection_get_bufferevent(http);
    HttpConnection *connection = listener->by_descriptor[bufferevent_getfd(channel)];
    TAILQ_REMOVE(&listener->connections, connection, link);
    TAILQ_INSERT_TAIL(&listener->connections, connection, link);
    take_request(connection, request);
    listener->handle(listener->context, connection, request);
}

/* Streams leave room for requests, and those without a token leave room for those with one. */
bool http_connection_begin_stream(HttpConnection *connection) {
    HttpListener *listener = connection->listener;
    int eighths = connection->is_trusted ? 7 : 6;
    if (listener->streams >= capacity(listener) * eighths / 8 ||
        listener->streams_of[connection->group] >= MAX_CONNECTIONS_OF_AN_ADDRESS * eighths / 8)
        return false;
    listener->streams++;
    listener->streams_of[connection->group]++;
    connection->has_stream = true;
    enter_phase(connection, STREAMING, 0);
    return true;
}

static void on_retry(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    HttpListener *listener = context;
    if (listener->is_open)
        evconnlistener_enable(listener->acceptor);
}

/* Out of descriptors, the socket stays readable, and the loop would spin. This is not given the
 * listener, which is why the retry ticks all the time. */
static void on_accept_error(struct evconnlistener *acceptor, void *http) {
    (void)http;
    evconnlistener_disable(acceptor);
}

HttpListener *http_listener_new(const EventSet *event_set, int descriptor, RequestHandler *handle,
                                void *context) {
    struct event_base *events = loop_events(event_set_loop(event_set));
    HttpListener *listener = mem_new(1, sizeof *listener);
    listener->event_set = event_set;
    listener->events = events;
    listener->handle = handle;
    listener->context = context;
    TAILQ_INIT(&listener->connections);
    TAILQ_INIT(&listener->accepted);
    listener->admit_soon = evtimer_new(events, admit_new, listener);
    listener->retry = event_new(events, -1, EV_PERSIST, on_retry, listener);
    listener->acceptor = evconnlistener_new(
        events, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_DISABLED, 0,
        descriptor);
    evconnlistener_set_error_cb(listener->acceptor, on_accept_error);
    listener->http = evhttp_new(events);
    evhttp_bind_listener(listener->http, listener->acceptor);
    evhttp_set_bevcb(listener->http, on_accept, listener);
    evhttp_set_gencb(listener->http, on_request, listener);
    evhttp_set_allowed_methods(listener->http, UINT16_MAX);
    evhttp_set_max_headers_size(listener->http, HTTP_MAX_HEADERS);
    evhttp_set_max_body_size(listener->http, HTTP_MAX_BODY);
    evhttp_set_flags(listener->http, EVHTTP_SERVER_LINGERING_CLOSE);
    return listener;
}

void http_listener_open(HttpListener *listener) {
    listener->is_open = true;
    evconnlistener_enable(listener->acceptor);
    event_add(listener->retry, &(struct timeval){0, RETRY_MS * 1000L});
}

static bool owes_answers(const HttpListener *listener) {
    const HttpConnection *connection;
    TAILQ_FOREACH(connection, &listener->connections, link) {
        if (connection->phase == WAITING || http_connection_backlog(connection))
            return true;
    }
    return false;
}

void http_listener_close(HttpListener *listener) {
    listener->is_open = false;
    evconnlistener_disable(listener->acceptor);
    Micros end = now_monotonic() + (Micros)CLOSING_MS * MICROS_PER_MILLI;
    while (owes_answers(listener) && now_monotonic() < end)
        event_base_loop(listener->events, EVLOOP_ONCE);
}

void http_listener_free(HttpListener *listener) {
    listener->is_open = false;
    admit_new(-1, 0, listener);
    evhttp_free(listener->http);
    event_free(listener->admit_soon);
    event_free(listener->retry);
    free(listener->by_descriptor);
    free(listener);
}
