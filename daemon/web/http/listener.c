#include "web/http/listener.h"

#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "arbiter/support/memory.h"
#include "base/cores.h"
#include "base/now.h"
#include "web/http/connection.h"

enum {
    MAX_CLIENTS = 8192,
    MAX_CLIENTS_OF_AN_ADDRESS = 4096,
    MIN_CLIENTS = 8,
    ARRIVALS_AT_ONCE = 4, /* accepted before any of them is looked at */
    RETRY_MS = 500,
    CLOSING_MS = 1000,
};

/* Tables come first, and a quarter of what they leave is kept for tournaments yet to be added. */
static int capacity(const HttpListener *http_listener) {
    int tables = 0;
    for (int i = 0; i < event_set_count(http_listener->event_set); i++) {
        const Runner *runner = event_set_runner(http_listener->event_set, i);
        if (runner_state(runner) != STATE_FINISHED)
            tables += runner_event(runner)->config->concurrency;
    }
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    int64_t spare = (int64_t)(limit.rlim_cur < INT32_MAX ? limit.rlim_cur : INT32_MAX) -
                    threads_descriptors_for(tables > cores_count() ? tables : cores_count());
    int64_t share = spare * 3 / 4 - ARRIVALS_AT_ONCE;
    return share > MAX_CLIENTS ? MAX_CLIENTS : share < MIN_CLIENTS ? MIN_CLIENTS : (int)share;
}

/* The lowest is dropped first. */
static int standing(const HttpConnection *client) {
    if (client->phase == DROPPED)
        return 0;
    bool is_served = client->phase == WAITING || client->phase == STREAMING;
    return 2 * is_served + client->is_trusted;
}

static void evict(HttpListener *http_listener, const HttpConnection *spared, bool of_its_address) {
    HttpConnection *victim = NULL, *client;
    TAILQ_FOREACH(client, &http_listener->clients, link) {
        if (client == spared || (of_its_address && client->group != spared->group))
            continue;
        if (!victim || standing(client) < standing(victim))
            victim = client;
        if (standing(victim) == 0)
            break;
    }
    if (victim)
        evhttp_connection_free(victim->connection);
}

static void index_by_descriptor(HttpListener *http_listener, HttpConnection *client,
                                int descriptor) {
    if (descriptor >= http_listener->descriptor_room) {
        http_listener->descriptor_room = 2 * (descriptor + 1);
        http_listener->by_descriptor =
            mem_resize(http_listener->by_descriptor, (size_t)http_listener->descriptor_room,
                       sizeof(HttpConnection *));
    }
    http_listener->by_descriptor[descriptor] = client;
}

static void admit(HttpListener *http_listener, HttpConnection *client) {
    int descriptor = bufferevent_getfd(client->channel);
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    index_by_descriptor(http_listener, client, descriptor);
    http_connection_watch(client);
    TAILQ_INSERT_TAIL(&http_listener->clients, client, link);
    http_listener->count++;
    if (++http_listener->count_of[client->group] > MAX_CLIENTS_OF_AN_ADDRESS)
        evict(http_listener, client, true);
    for (int room = capacity(http_listener); http_listener->count > room;)
        evict(http_listener, client, false);
}

static void receive_arrivals(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    HttpListener *http_listener = context;
    for (HttpConnection *client; (client = TAILQ_FIRST(&http_listener->arrivals));) {
        TAILQ_REMOVE(&http_listener->arrivals, client, link);
        /* The only way to a connection that has not yet sent a request. */
        void *connection = NULL;
        bufferevent_getcb(client->channel, NULL, NULL, NULL, &connection);
        client->connection = connection;
        if (connection)
            admit(http_listener, client);
        else
            http_connection_free(client);
    }
    http_listener->arrival_count = 0;
    if (http_listener->is_open)
        evconnlistener_enable(http_listener->listener);
}

/* libevent makes the connection after this returns, and reads from it only after the reception. */
static struct bufferevent *on_arrival(struct event_base *events, void *context) {
    HttpListener *http_listener = context;
    HttpConnection *client = http_connection_new(http_listener, events);
    TAILQ_INSERT_TAIL(&http_listener->arrivals, client, link);
    if (++http_listener->arrival_count == ARRIVALS_AT_ONCE)
        evconnlistener_disable(http_listener->listener);
    event_active(http_listener->reception, EV_TIMEOUT, 0);
    return client->channel;
}

static void on_request(struct evhttp_request *request, void *context) {
    HttpListener *http_listener = context;
    struct evhttp_connection *connection = evhttp_request_get_connection(request);
    struct bufferevent *channel = evhttp_connection_get_bufferevent(connection);
    HttpConnection *client = http_listener->by_descriptor[bufferevent_getfd(channel)];
    TAILQ_REMOVE(&http_listener->clients, client, link);
    TAILQ_INSERT_TAIL(&http_listener->clients, client, link);
    http_connection_take_request(client, request);
    http_listener->handle(http_listener->context, client, request);
}

/* Streams leave room for requests, and those without a token leave room for those with one. */
bool http_connection_begin_stream(HttpConnection *client) {
    HttpListener *http_listener = client->http_listener;
    int eighths = client->is_trusted ? 7 : 6;
    if (http_listener->streams >= capacity(http_listener) * eighths / 8 ||
        http_listener->streams_of[client->group] >= MAX_CLIENTS_OF_AN_ADDRESS * eighths / 8)
        return false;
    http_listener->streams++;
    http_listener->streams_of[client->group]++;
    http_connection_take_stream(client);
    return true;
}

static void on_retry(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    HttpListener *http_listener = context;
    if (http_listener->is_open)
        evconnlistener_enable(http_listener->listener);
}

/* Out of descriptors, the socket stays readable, and the loop would spin. This is not given the
 * door, which is why the retry ticks all the time. */
static void on_accept_error(struct evconnlistener *listener, void *http) {
    (void)http;
    evconnlistener_disable(listener);
}

HttpListener *http_listener_new(const EventSet *event_set, int listener, RequestHandler *handle,
                                void *context) {
    struct event_base *events = loop_events(threads_main_loop(event_set_threads(event_set)));
    HttpListener *http_listener = mem_new(1, sizeof *http_listener);
    http_listener->event_set = event_set;
    http_listener->events = events;
    http_listener->handle = handle;
    http_listener->context = context;
    TAILQ_INIT(&http_listener->clients);
    TAILQ_INIT(&http_listener->arrivals);
    http_listener->reception = evtimer_new(events, receive_arrivals, http_listener);
    http_listener->retry = event_new(events, -1, EV_PERSIST, on_retry, http_listener);
    http_listener->listener = evconnlistener_new(
        events, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_DISABLED, 0,
        listener);
    evconnlistener_set_error_cb(http_listener->listener, on_accept_error);
    http_listener->http = evhttp_new(events);
    evhttp_bind_listener(http_listener->http, http_listener->listener);
    evhttp_set_bevcb(http_listener->http, on_arrival, http_listener);
    evhttp_set_gencb(http_listener->http, on_request, http_listener);
    evhttp_set_allowed_methods(http_listener->http, UINT16_MAX);
    evhttp_set_max_headers_size(http_listener->http, HTTP_MAX_HEADERS);
    evhttp_set_max_body_size(http_listener->http, HTTP_MAX_BODY);
    evhttp_set_flags(http_listener->http, EVHTTP_SERVER_LINGERING_CLOSE);
    return http_listener;
}

void http_listener_open(HttpListener *http_listener) {
    http_listener->is_open = true;
    evconnlistener_enable(http_listener->listener);
    event_add(http_listener->retry, &(struct timeval){0, RETRY_MS * 1000L});
}

static bool owes_answers(const HttpListener *http_listener) {
    const HttpConnection *client;
    TAILQ_FOREACH(client, &http_listener->clients, link) {
        if (client->phase == WAITING || http_connection_backlog(client))
            return true;
    }
    return false;
}

void http_listener_close(HttpListener *http_listener) {
    http_listener->is_open = false;
    evconnlistener_disable(http_listener->listener);
    Micros end = now_monotonic() + (Micros)CLOSING_MS * MICROS_PER_MILLI;
    while (owes_answers(http_listener) && now_monotonic() < end)
        event_base_loop(http_listener->events, EVLOOP_ONCE);
}

void http_listener_free(HttpListener *http_listener) {
    http_listener->is_open = false;
    receive_arrivals(-1, 0, http_listener);
    evhttp_free(http_listener->http);
    event_free(http_listener->reception);
    event_free(http_listener->retry);
    free(http_listener->by_descriptor);
    free(http_listener);
}
