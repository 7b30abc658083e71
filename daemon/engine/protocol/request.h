/* What is said to an engine in the Gomocup protocol. Each function adds whole lines, ended by LF.
 */
#pragma once

#include "arbiter/support/buffer.h"
#include "engine/engine.h"

/* The protocol's numbers. 1 is a game against a program, outside any tournament. */
typedef enum { GAME_TYPE_PERSON = 0, GAME_TYPE_TRIAL = 1, GAME_TYPE_TOURNAMENT = 2 } GameType;

/* Rapfi drops the first word that arrives just after its own move, so everything said to an engine
 * that has moved starts with this line, whose loss does no harm. */
void request_time_left(Buffer *out, Millis left);

void request_start(Buffer *out, int size);
/* The limits and the rule. They follow START, at which some engines forget them. */
void request_terms(Buffer *out, const Engine *engine, const Game *game, Seat seat, GameType type);
void request_opening(Buffer *out, const Game *game, Swap2Dialect dialect);
/* BEGIN, TURN or BOARD, for an engine that knows the first `known` moves; a negative number
 * means that it can only be told the whole board. */
void request_move(Buffer *out, const Game *game, int known);
void request_play(Buffer *out, Point point);
