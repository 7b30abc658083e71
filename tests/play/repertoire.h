/* What a puppet plays. The same lot and position give the same action. */
#pragma once

#include "arbiter/game/game.h"
#include "arbiter/support/random.h"

Action repertoire_legal(const Game *game, Random lot);
Action repertoire_illegal(const Game *game, Random lot);
