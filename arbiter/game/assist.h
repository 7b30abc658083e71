/* Opening decisions that the arbiter takes for a player who cannot be told of them. */
#pragma once

#include "arbiter/game/game.h"
#include "arbiter/support/random.h"

/* A legal action, BY_ARBITER, for the opening step that the game waits for. The same `lot` gives
 * the same opening, so pass one value for every step of both games of a pair. */
Action assist_opening(const Game *game, Random lot);
