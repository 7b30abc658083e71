/* The connections. libevent's server bounds neither their number, nor their time, nor what they
 * make it hold, so the listener does. When it is full it drops those who have shown no token, so
 * there is always a way in for those who have one. */
#pragma once

#include <event2/http.h>

#include "play/event_set.h"

enum {
    HTTP_MAX_HEADERS = 16 << 10,
    HTTP_MAX_BODY = 5 << 20, /* above every route's own limit, whose refusal can be JSON */
};

typedef struct HttpListener HttpListener;
typedef struct HttpConnection HttpConnection;

/* Told if the client goes while its request is open. The request is then gone too. */
typedef struct {
    void (*call)(void *context);
    void *context;
} CloseHandler;

typedef void RequestHandler(void *context, HttpConnection *connection,
                            struct evhttp_request *request);

/* Takes the listening socket over. Nobody is let in before http_listener_open(). */
HttpListener *http_listener_new(const EventSet *event_set, int descriptor, RequestHandler *handle,
                                void *context);
void http_listener_open(HttpListener *listener);
/* Lets nobody else in, and turns the loop for a moment if answers are still on their way. */
void http_listener_close(HttpListener *listener);
void http_listener_free(HttpListener *listener);

/* Its address's group; see rate.h. */
int http_connection_group(const HttpConnection *connection);
/* It has shown a valid token. */
void http_connection_trust(HttpConnection *connection);
void http_connection_await_answer(HttpConnection *connection, CloseHandler on_close);
/* The answer is complete, and libevent's to deliver. */
void http_connection_answered(HttpConnection *connection);
/* Whether there is room for its answer to go on without end. */
bool http_connection_begin_stream(HttpConnection *connection);
/* The bytes that wait to be sent to it. */
size_t http_connection_backlog(const HttpConnection *connection);
/* Closes the connection once the present callback has returned. */
void http_connection_drop(HttpConnection *connection);
