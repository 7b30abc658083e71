/* What a fake engine plays. The same lot and position give the same action. */
#pragma once

#include "arbiter/game/game.h"
#include "arbiter/support/random.h"

Action random_move_legal(const Game *game, Random lot);
Action random_move_illegal(const Game *game, Random lot);
