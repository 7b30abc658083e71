#include "web/door.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "arbiter/support/memory.h"
#include "base/cores.h"
#include "base/file.h"
#include "base/now.h"
#include "web/rate.h"

enum {
    MAX_CLIENTS = 8192,
    MAX_CLIENTS_OF_AN_ADDRESS = 4096,
    MIN_CLIENTS = 8,
    ARRIVALS_AT_ONCE = 4, /* accepted before any of them is looked at */
    MAX_INPUT = DOOR_MAX_HEADERS + DOOR_MAX_BODY,
    MAX_INPUT_OF_ALL = 32 * MIB, /* in requests that are larger than their headers may be */
    IDLE_MS = 60000,
    REQUEST_MS = 10000, /* from its first byte, and a millisecond more for each: */
    BYTES_PER_MS = 16,
    STALL_SECONDS = 30,
    RETRY_MS = 500,
    CLOSING_MS = 1000,
};

typedef enum { IDLE, ASKING, WAITING, RECEIVING, STREAMING, DROPPED } Phase;

struct Client {
    Door *door;
    struct bufferevent *channel; /* we hold a reference */
    struct evhttp_connection *connection;
    struct evhttp_request *request; /* while it is ours to answer */
    Farewell farewell;
    struct event *deadline;
    Phase phase;
    int group;
    bool is_trusted, has_stream;
    Micros asking_since;
    size_t input; /* received since its last request was complete */
    TAILQ_ENTRY(Client) link;
};

struct Door {
    const Club *club;
    struct event_base *events;
    struct evhttp *http;
    struct evconnlistener *listener;
    struct event *reception, *retry;
    RequestHandler *handle;
    void *context;
    bool is_open;
    TAILQ_HEAD(, Client) clients, arrivals; /* whoever has been silent longest comes first */
    Client **by_descriptor;
    int descriptor_room, count, arrival_count, streams;
    size_t large_input;
    int count_of[CALLER_GROUPS], streams_of[CALLER_GROUPS];
};

static void set_timer(struct event *timer, int64_t millis) {
    event_add(timer, &(struct timeval){millis / 1000, millis % 1000 * MICROS_PER_MILLI});
}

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

static size_t large_part(size_t input) {
    return input > DOOR_MAX_HEADERS ? input : 0;
}

static void set_input(Client *client, size_t input) {
    client->door->large_input += large_part(input) - large_part(client->input);
    client->input = input;
}

static void enter_phase(Client *client, Phase phase, int64_t deadline_ms) {
    if (client->phase == DROPPED)
        return;
    client->phase = phase;
    event_del(client->deadline);
    if (deadline_ms)
        set_timer(client->deadline, deadline_ms);
}

void client_drop(Client *client) {
    enter_phase(client, DROPPED, 0);
    set_input(client, 0);
    event_active(client->deadline, EV_TIMEOUT, 0);
}

static void on_deadline(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    evhttp_connection_free(((Client *)context)->connection);
}

/* Those who have kept the door waiting longest make room. */
static void limit_large_input(Door *door) {
    Client *client;
    TAILQ_FOREACH(client, &door->clients, link) {
        if (door->large_input <= MAX_INPUT_OF_ALL)
            return;
        if (large_part(client->input))
            client_drop(client);
    }
}

static void allow_time_to_ask(Client *client) {
    if (client->phase == IDLE)
        client->asking_since = now_monotonic();
    int64_t spent = (now_monotonic() - client->asking_since) / MICROS_PER_MILLI;
    int64_t left = REQUEST_MS + (int64_t)client->input / BYTES_PER_MS - spent;
    enter_phase(client, ASKING, left > 0 ? left : 1);
}

static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *change, void *context) {
    Client *client = context;
    if (!change->n_added || client->phase == DROPPED)
        return;
    /* A body that is too large is read and thrown away, so that its sender sees the refusal. */
    size_t received = client->input + change->n_added;
    set_input(client, received < MAX_INPUT ? received : MAX_INPUT);
    if (client->phase == IDLE || client->phase == ASKING)
        allow_time_to_ask(client);
    if (evbuffer_get_length(input) > (client->has_stream ? DOOR_MAX_HEADERS : MAX_INPUT))
        client_drop(client);
    limit_large_input(client->door);
}

static void client_free(Client *client) {
    event_free(client->deadline);
    bufferevent_decref(client->channel);
    free(client);
}

static void on_closed(struct evhttp_connection *connection, void *context) {
    (void)connection;
    Client *client = context;
    Door *door = client->door;
    if (client->request) {
        client->farewell.call(client->farewell.context);
        /* When the client hangs up, libevent leaves an unanswered request to us. */
        if (!evhttp_request_get_connection(client->request))
            evhttp_request_free(client->request);
    }
    set_input(client, 0);
    door->count--;
    door->count_of[client->group]--;
    door->streams -= client->has_stream;
    door->streams_of[client->group] -= client->has_stream;
    TAILQ_REMOVE(&door->clients, client, link);
    evbuffer_remove_cb(bufferevent_get_input(client->channel), on_input, client);
    client_free(client);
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
    char *address = NULL;
    evhttp_connection_get_peer(client->connection, &address, &(ev_uint16_t){0});
    client->group = rate_group_of(address);
    evhttp_connection_set_closecb(client->connection, on_closed, client);
    evbuffer_add_cb(bufferevent_get_input(client->channel), on_input, client);
    bufferevent_set_timeouts(client->channel, NULL, &(struct timeval){STALL_SECONDS, 0});
    enter_phase(client, IDLE, IDLE_MS);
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
    Client *client = mem_new(1, sizeof *client);
    client->door = door;
    client->channel = bufferevent_socket_new(events, -1, BEV_OPT_CLOSE_ON_FREE);
    client->deadline = evtimer_new(events, on_deadline, client);
    bufferevent_incref(client->channel);
    TAILQ_INSERT_TAIL(&door->arrivals, client, link);
    if (++door->arrival_count == ARRIVALS_AT_ONCE)
        evconnlistener_disable(door->listener);
    event_active(door->reception, EV_TIMEOUT, 0);
    return client->channel;
}

static void on_answer_sent(struct evhttp_request *request, void *context) {
    (void)request;
    enter_phase(context, IDLE, IDLE_MS);
}

static void on_request(struct evhttp_request *request, void *context) {
    Door *door = context;
    struct evhttp_connection *connection = evhttp_request_get_connection(request);
    struct bufferevent *channel = evhttp_connection_get_bufferevent(connection);
    Client *client = door->by_descriptor[bufferevent_getfd(channel)];
    TAILQ_REMOVE(&door->clients, client, link);
    TAILQ_INSERT_TAIL(&door->clients, client, link);
    set_input(client, evbuffer_get_length(bufferevent_get_input(channel)));
    enter_phase(client, WAITING, 0);
    client->request = request;
    evhttp_request_set_on_complete_cb(request, on_answer_sent, client);
    door->handle(door->context, client, request);
}

int client_group(const Client *client) {
    return client->group;
}

void client_trust(Client *client) {
    client->is_trusted = true;
}

void client_await_answer(Client *client, Farewell farewell) {
    client->farewell = farewell;
}

void client_answered(Client *client) {
    client->request = NULL;
    enter_phase(client, RECEIVING, 0);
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
    client->has_stream = true;
    enter_phase(client, STREAMING, 0);
    return true;
}

size_t client_backlog(const Client *client) {
    return evbuffer_get_length(bufferevent_get_output(client->channel));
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
    set_timer(door->retry, RETRY_MS);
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
