/* The inside of the door. door.c decides who is let in and who must make room; client.c watches one
 * connection's time and input, and frees it when it closes. */
#pragma once

#include "web/http/listener.h"
#include "web/http/rate.h"

typedef enum { IDLE, ASKING, WAITING, RECEIVING, STREAMING, DROPPED } Phase;

struct HttpConnection {
    HttpListener *http_listener;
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
    TAILQ_ENTRY(HttpConnection) link;
};

struct HttpListener {
    const EventSet *event_set;
    struct event_base *events;
    struct evhttp *http;
    struct evconnlistener *listener;
    struct event *reception, *retry;
    RequestHandler *handle;
    void *context;
    bool is_open;
    TAILQ_HEAD(, HttpConnection)
    clients, arrivals; /* whoever has been silent longest comes first */
    HttpConnection **by_descriptor;
    int descriptor_room, count, arrival_count, streams;
    size_t large_input;
    int count_of[CALLER_GROUPS], streams_of[CALLER_GROUPS];
};

/* It has a channel, but no connection yet. */
HttpConnection *http_connection_new(HttpListener *http_listener, struct event_base *events);
/* Only for one that is not watched. */
void http_connection_free(HttpConnection *client);
void http_connection_watch(HttpConnection *client);
void http_connection_take_request(HttpConnection *client, struct evhttp_request *request);
void http_connection_take_stream(HttpConnection *client);
