/* What a person or the organiser asks of a running tournament, and the answer that comes later. */
#pragma once

#include "base/callback.h"

#include "arbiter/game/action.h"

enum { NOT_STATED = -1 };

typedef struct {
    int64_t game;   /* the record's id */
    int ply;        /* the number of moves that the person saw, or NOT_STATED */
    Millis thought; /* how long the position had been on the screen, or NOT_STATED */
    Action action;  /* its seat and time are filled in for it */
} PersonAction;
