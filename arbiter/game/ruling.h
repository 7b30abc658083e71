/* Whether an action is allowed. game_act() asks before it changes anything. */
#pragma once

#include "arbiter/game/game.h"

Ruling ruling_on(const Game *game, const Action *action);
