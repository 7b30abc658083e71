/* A finished game in the words of c-gomoku-cli. Scripts parse them, so they are in no other
 * language, and keep its spelling. */
#pragma once

#include "arbiter/support/buffer.h"
#include "store/games/games.h"

/* It borrows all that it points to. */
typedef struct {
    const GameRecord *record;
    const Game *game; /* the record, replayed */
    int worker;       /* these four count from 1 */
    int64_t number, round, number_in_round;
    int rule_number;
    const char *names[SEATS];
} CompatGame;

/* Each adds to `out`. */
void compat_write_finished(const CompatGame *game, Buffer *out);
void compat_write_pgn(const CompatGame *game, Buffer *out);
void compat_write_sgf(const CompatGame *game, Buffer *out);
void compat_write_messages(const CompatGame *game, Buffer *out);
/* The whole dialogue with each engine, as `gomokud evidence` shows it. */
void compat_write_log(const CompatGame *game, Buffer *out);
