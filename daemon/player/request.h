/* What a person or the organiser asks of a running tournament, and the answer that comes later. */
#pragma once

#include "arbiter/game/action.h"

typedef enum {
    VERDICT_DONE,      /* and durable */
    VERDICT_FORBIDDEN, /* not this person's to ask */
    VERDICT_STALE,     /* repeated, out of turn, or overtaken by events */
    VERDICT_REFUSED,   /* against the rules */
    VERDICT_FAILED,    /* the machine's fault */
} Verdict;

/* Called exactly once, on the main loop, perhaps before the asking call has returned. `why` is null
 * for VERDICT_DONE, and lasts for the call. */
typedef struct {
    void (*call)(void *context, Verdict verdict, const char *why);
    void *context;
} Callback;

static inline void call_back(Callback callback, Verdict verdict, const char *why) {
    callback.call(callback.context, verdict, why);
}

enum { NOT_STATED = -1 };

typedef struct {
    int64_t game;   /* the record's id */
    int ply;        /* the number of moves that the person saw, or NOT_STATED */
    Millis thought; /* how long the position had been on the screen, or NOT_STATED */
    Action action;  /* its seat and time are filled in for it */
} PersonAction;
