/* A game as a person copies it from a scoresheet: "h8 i9 j10", Black first, perhaps with move
 * numbers ("1. h8 i9 2. j10") and with "pass".
 *
 * It may also tell the opening: "swap" where the players exchanged colours, "stay" where they did
 * not (which may be left out), and in brackets the fifths on offer or Swap2's two further stones:
 * "h8 i9 j10 swap i8 (g7 i7) g7". */
#pragma once

#include "arbiter/game/game.h"
#include "arbiter/support/buffer.h"
#include "arbiter/support/error.h"

/* It has more than stones and passes. */
bool moves_tell_opening(const char *text);
/* Plays them into a game fresh from game_init(). A move that the rules refuse, or that comes after
 * the end, is an error. */
bool moves_play(Game *game, const char *text, Error *error);
/* Adds the text that would play the game's moves and its opening again. */
void moves_write(const Game *game, Buffer *out);
