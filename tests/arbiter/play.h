/* Shorthand for setting up boards and playing games in tests. */
#pragma once

#include "unit.h"

#include "arbiter/game/game.h"

Point at(const char *name);
Board board_with(int size, const char *black, const char *white);

/* The one game of the test program, started afresh. */
Game *start(GameRules rules);
/* An action of the seat that is to act. */
Ruling place(Game *game, const char *points, Millis elapsed);
Ruling choose(Game *game, Colour colour, Millis elapsed);
Ruling name_fifths(Game *game, int number, Millis elapsed);
Ruling propose(Game *game, const char *points, Millis elapsed);
Ruling keep(Game *game, const char *point, Millis elapsed);
Ruling pass(Game *game);
/* One action for each point; all must be accepted. */
void play(Game *game, const char *points);
Ruling say(Game *game, Seat seat, ActionKind kind);
void assert_outcome(const Game *game, Result result, Reason reason);
