/* A game as a person copies it from a scoresheet: "h8 i9 j10", Black first, perhaps with move
 * numbers ("1. h8 i9 2. j10") and with "pass". */
#pragma once

#include "arbiter/game/game.h"
#include "arbiter/support/error.h"

/* Plays them into a game whose every turn is one stone. A move that the rules refuse, or that comes
 * after the end, is an error. */
bool moves_play(Game *game, const char *text, Error *error);
