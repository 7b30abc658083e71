/* The inside of the door. door.c decides who is let in and who must make room; client.c watches one
 * connection's time and input, and frees it when it closes. */
#pragma once

#include "web/door.h"
#include "web/rate.h"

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

/* It has a channel, but no connection yet. */
Client *client_new(Door *door, struct event_base *events);
/* Only for one that is not watched. */
void client_free(Client *client);
void client_watch(Client *client);
void client_take_request(Client *client, struct evhttp_request *request);
void client_take_stream(Client *client);
