/* A game's positions as samples for a trainer, in the layouts of c-gomoku-cli. */
#pragma once

#include "arbiter/game/game.h"
#include "arbiter/support/buffer.h"

typedef enum { SAMPLES_CSV, SAMPLES_BIN, SAMPLES_BINPACK } SampleLayout;

typedef struct {
    SampleLayout layout;
    bool marks_white; /* in SAMPLES_BIN, adds 1024 to a move of White's, as c-gomoku-cli does */
    /* Asked once for each position in order, even of a game that is left out. Null keeps all. */
    bool (*keeps)(void *context);
    void *context;
} SampleStyle;

/* The binary layouts have a number only for freestyle, standard and renju. */
bool samples_can_hold(SampleLayout layout, Rule rule);
/* Adds bytes to `out`, and returns how many positions they hold: none of a game that was forfeited
 * or has no result, and none from its opening or from its first pass on. */
int samples_write(const Game *game, const SampleStyle *style, Buffer *out);
