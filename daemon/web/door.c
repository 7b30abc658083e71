#include "web/door.h"

#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "arbiter/support/memory.h"
#include "base/cores.h"
#include "base/now.h"
#include "web/client.h"

enum {
    MAX_CLIENTS = 8192,
    MAX_CLIENTS_OF_AN_ADDRESS = 4096,
    MIN_CLIENTS = 8,
    ARRIVALS_AT_ONCE = 4, /* accepted before any of them is looked at */
    RETRY_MS = 500,
    CLOSING_MS = 1000,
};

/* Tables come first, and a quarter of what they leave is kept for tournaments yet to be added. */
static int capacity(const Door *door) {
    int tables = 0;
    for (int i = 0; i < club_count(door->club); i++) {
        const Director *director = club_director(door->club, i);
        if (director_state(director) != STATE_FINISHED)
            tables += director_contest(director)->config->concurrency;
    }
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    int64_t spare = (int64_t)(limit.rlim_cur < INT32_MAX ? limit.rlim_cur : INT32_MAX) -
                    hall_descriptors_for(tables > cores_count() ? tables : cores_count());
    int64_t share = spare * 3 / 4 - ARRIVALS_AT_ONCE;
    return share > MAX_CLIENTS ? MAX_CLIENTS : share < MIN_CLIENTS ? MIN_CLIENTS : (int)share;
}

/* The lowest is dropped first. */
static int standing(const Client *client) {
    if (client->phase == DROPPED)
        return 0;
    bool is_served = client->phase == WAITING || client->phase == STREAMING;
    return 2 * is_served + client->is_trusted;
}

static void evict(Door *door, const Client *spared, bool of_its_address) {
    Client *victim = NULL, *client;
    TAILQ_FOREACH(client, &door->clients, link) {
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

static void index_by_descriptor(Door *door, Client *client, int descriptor) {
    if (descriptor >= door->descriptor_room) {
        door->descriptor_room = 2 * (descriptor + 1);
        door->by_descriptor =
            mem_resize(door->by_descriptor, (size_t)door->descriptor_room, sizeof(Client *));
    }
    door->by_descriptor[descriptor] = client;
}

static void admit(Door *door, Client *client) {
    int descriptor = bufferevent_getfd(client->channel);
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    index_by_descriptor(door, client, descriptor);
    client_watch(client);
    TAILQ_INSERT_TAIL(&door->clients, client, link);
    door->count++;
    if (++door->count_of[client->group] > MAX_CLIENTS_OF_AN_ADDRESS)
        evict(door, client, true);
    for (int room = capacity(door); door->count > room;)
        evict(door, client, false);
}

static void receive_arrivals(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    Door *door = context;
    for (Client *client; (client = TAILQ_FIRST(&door->arrivals));) {
        TAILQ_REMOVE(&door->arrivals, client, link);
        /* The only way to a connection that has not yet sent a request. */
        void *connection = NULL;
        bufferevent_getcb(client->channel, NULL, NULL, NULL, &connection);
        client->connection = connection;
        if (connection)
            admit(door, client);
        else
            client_free(client);
    }
    door->arrival_count = 0;
    if (door->is_open)
        evconnlistener_enable(door->listener);
}

/* libevent makes the connection after this returns, and reads from it only after the reception. */
static struct bufferevent *on_arrival(struct event_base *events, void *context) {
    Door *door = context;
    Client *client = client_new(door, events);
    TAILQ_INSERT_TAIL(&door->arrivals, client, link);
    if (++door->arrival_count == ARRIVALS_AT_ONCE)
        evconnlistener_disable(door->listener);
    event_active(door->reception, EV_TIMEOUT, 0);
    return client->channel;
}

static void on_request(struct evhttp_request *request, void *context) {
    Door *door = context;
    struct evhttp_connection *connection = evhttp_request_get_connection(request);
    struct bufferevent *channel = evhttp_connection_get_bufferevent(connection);
    Client *client = door->by_descriptor[bufferevent_getfd(channel)];
    TAILQ_REMOVE(&door->clients, client, link);
    TAILQ_INSERT_TAIL(&door->clients, client, link);
    client_take_request(client, request);
    door->handle(door->context, client, request);
}

/* Streams leave room for requests, and those without a token leave room for those with one. */
bool client_begin_stream(Client *client) {
    Door *door = client->door;
    int eighths = client->is_trusted ? 7 : 6;
    if (door->streams >= capacity(door) * eighths / 8 ||
        door->streams_of[client->group] >= MAX_CLIENTS_OF_AN_ADDRESS * eighths / 8)
        return false;
    door->streams++;
    door->streams_of[client->group]++;
    client_take_stream(client);
    return true;
}

static void on_retry(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    Door *door = context;
    if (door->is_open)
        evconnlistener_enable(door->listener);
}

/* Out of descriptors, the socket stays readable, and the loop would spin. This is not given the
 * door, which is why the retry ticks all the time. */
static void on_accept_error(struct evconnlistener *listener, void *http) {
    (void)http;
    evconnlistener_disable(listener);
}

Door *door_new(const Club *club, int listener, RequestHandler *handle, void *context) {
    struct event_base *events = loop_events(hall_main_loop(club_hall(club)));
    Door *door = mem_new(1, sizeof *door);
    door->club = club;
    door->events = events;
    door->handle = handle;
    door->context = context;
    TAILQ_INIT(&door->clients);
    TAILQ_INIT(&door->arrivals);
    door->reception = evtimer_new(events, receive_arrivals, door);
    door->retry = event_new(events, -1, EV_PERSIST, on_retry, door);
    door->listener = evconnlistener_new(
        events, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_DISABLED, 0,
        listener);
    evconnlistener_set_error_cb(door->listener, on_accept_error);
    door->http = evhttp_new(events);
    evhttp_bind_listener(door->http, door->listener);
    evhttp_set_bevcb(door->http, on_arrival, door);
    evhttp_set_gencb(door->http, on_request, door);
    evhttp_set_allowed_methods(door->http, UINT16_MAX);
    evhttp_set_max_headers_size(door->http, DOOR_MAX_HEADERS);
    evhttp_set_max_body_size(door->http, DOOR_MAX_BODY);
    evhttp_set_flags(door->http, EVHTTP_SERVER_LINGERING_CLOSE);
    return door;
}

void door_open(Door *door) {
    door->is_open = true;
    evconnlistener_enable(door->listener);
    event_add(door->retry, &(struct timeval){0, RETRY_MS * 1000L});
}

static bool owes_answers(const Door *door) {
    const Client *client;
    TAILQ_FOREACH(client, &door->clients, link) {
        if (client->phase == WAITING || client_backlog(client))
            return true;
    }
    return false;
}

void door_close(Door *door) {
    door->is_open = false;
    evconnlistener_disable(door->listener);
    Micros end = now_monotonic() + (Micros)CLOSING_MS * MICROS_PER_MILLI;
    while (owes_answers(door) && now_monotonic() < end)
        event_base_loop(door->events, EVLOOP_ONCE);
}

void door_free(Door *door) {
    door->is_open = false;
    receive_arrivals(-1, 0, door);
    evhttp_free(door->http);
    event_free(door->reception);
    event_free(door->retry);
    free(door->by_descriptor);
    free(door);
}
