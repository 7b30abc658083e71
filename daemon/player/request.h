/* What a person or the organiser asks of a running tournament, and the answer that comes later. */
#pragma once

#include "arbiter/support/error.h"

#include "arbiter/game/action.h"

/* Called exactly once, on the main loop, perhaps before the asking call has returned. `failure` is
 * null once the request is done and durable, and lasts for the call. */
typedef struct {
    void (*call)(void *context, const Error *failure); /* null if nobody waits */
    void *context;
} Callback;

static inline void call_back(Callback callback, const Error *failure) {
    if (callback.call)
        callback.call(callback.context, failure);
}

enum { NOT_STATED = -1 };

typedef struct {
    int64_t game;   /* the record's id */
    int ply;        /* the number of moves that the person saw, or NOT_STATED */
    Millis thought; /* how long the position had been on the screen, or NOT_STATED */
    Action action;  /* its seat and time are filled in for it */
} PersonAction;
