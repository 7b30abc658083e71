/* A game's actions packed as one JSON text, which is how the database keeps them and its views read
 * them. Each action is [SEAT, ELAPSED_MS, "WHAT"], with "arbiter" or "book" as a fourth item when
 * the player was not its author. SEAT is 0 for the opener. WHAT is points for a place
 * ("h8", "h8 i9 j10"), "pass", or else a kind, a colon and any detail ("choose:white",
 * "name:2", "propose:g7 i10", "keep:g7", "add-time:30000", "forfeit:time", "resign:",
 * "adjudicate:none"). A move that its engine scored is [SEAT, ELAPSED_MS, "WHAT", null, SCORE,
 * DEPTH]. */
#pragma once

#include "arbiter/game/game.h"
#include "arbiter/support/buffer.h"
#include "arbiter/support/error.h"

void actions_pack(const Game *game, Buffer *out);
/* Plays the packed actions into a game fresh from game_init(). */
bool actions_replay(Game *game, const char *packed, Error *error);
/* The stones that a book placed, up to `most`. Returns how many. */
int actions_book_stones(const char *packed, Point *stones, int most);
/* Equal for games with the same list of moves, whatever their times. 0 for null, and without moves.
 * It is stored, so it must never change. */
uint64_t actions_hash_moves(const char *packed);
