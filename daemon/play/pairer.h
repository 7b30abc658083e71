/* One run of the outside program that pairs a Swiss round: PROGRAM ARGUMENTS REQUEST.trf -p ANSWER.
 * A Pairer frees itself after answered(), which always comes, from the event loop. */
#pragma once

#include "base/loop.h"
#include "config/config.h"

typedef struct {
    void *context;
    /* `pairs` are as swiss_add_round() takes them, and count only if `failure` is null. */
    void (*answered)(void *context, const Numbers *pairs, const Error *failure);
} PairerListener;

typedef struct Pairer Pairer;

/* It keeps nothing of the config or the tournament but copies: the answer is about them as they are
 * now. */
Pairer *pairer_start(Loop *loop, const Config *config, const Tournament *tournament,
                     PairerListener listener, Error *error);
/* Kills the program, so that the answer comes at once. */
void pairer_cancel(Pairer *pairer);
