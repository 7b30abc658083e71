/* How work that ends on a later turn of a loop says so. */
#pragma once

#include "base/loop.h"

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

/* For code that has nothing else to do meanwhile. It starts zeroed. */
typedef struct {
    bool is_over;
    Error error;
} Wait;

Callback wait_callback(Wait *wait);
/* Turns the loop until the callback has come, and returns whether that was without a failure. */
bool wait_for(Loop *loop, const Wait *wait, Error *error);
