/* The few moves of a position that are worth a look, the most promising first. None is a foul. */
#pragma once

#include "position.h"

enum { MOVES_MAX = 16, MOVES_PROMISE_SCALE = 32 };

typedef struct {
    Point point;
    int promise; /* its worth to both sides times MOVES_PROMISE_SCALE, less a tie-break */
} Move;

typedef struct {
    int count;
    Move items[MOVES_MAX];
} Moves;

/* A move that wins on the spot, as the arbiter confirms. */
bool moves_find_win(const Position *position, Colour colour, Point *win);
/* The replies that keep the opponent from winning on `target`. */
Moves moves_defending(const Position *position, Colour colour, Point target);
/* The fours that may lead somewhere. */
Moves moves_forcing(const Position *position, Colour colour, int width);
/* The best `width` moves; against an open three, only those that stop it or make a four. */
Moves moves_promising(const Position *position, Colour colour, int width);
/* The best `width` of all legal moves, however poor. */
Moves moves_legal(const Position *position, Colour colour, int width);
