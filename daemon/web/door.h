/* The connections. libevent's server bounds neither their number, nor their time, nor what they
 * make it hold, so the door does. When it is full it drops those who have shown no token, so there
 * is always a way in for those who have one. */
#pragma once

#include <event2/http.h>

#include "play/club.h"

enum {
    DOOR_MAX_HEADERS = 16 << 10,
    DOOR_MAX_BODY = 5 << 20, /* above every route's own limit, whose refusal can be JSON */
};

typedef struct Door Door;
typedef struct Client Client;

/* Told if the client goes while its request is open. The request is then gone too. */
typedef struct {
    void (*call)(void *context);
    void *context;
} Farewell;

typedef void RequestHandler(void *context, Client *client, struct evhttp_request *request);

/* Takes the listening socket over. Nobody is let in before door_open(). */
Door *door_new(const Club *club, int listener, RequestHandler *handle, void *context);
void door_open(Door *door);
/* Lets nobody else in, and turns the loop for a moment if answers are still on their way. */
void door_close(Door *door);
void door_free(Door *door);

/* Its address's group; see rate.h. */
int client_group(const Client *client);
/* It has shown a valid token. */
void client_trust(Client *client);
void client_await_answer(Client *client, Farewell farewell);
/* The answer is complete, and libevent's to deliver. */
void client_answered(Client *client);
/* Whether there is room for its answer to go on without end. */
bool client_begin_stream(Client *client);
/* The bytes that wait to be sent to it. */
size_t client_backlog(const Client *client);
/* Closes the connection once the present callback has returned. */
void client_drop(Client *client);
