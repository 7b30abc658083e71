/* An engine as a player, for one game. */
#pragma once

#include "engine/idle.h"
#include "player/player.h"

/* It uses an idle process of that engine, or else starts one when it is told to prepare. */
Player *engine_player_new(Engine *engine, IdleEngines *idle, bool faces_person);
