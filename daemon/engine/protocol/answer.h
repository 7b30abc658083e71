/* Between the game's turns and the protocol's answers. */
#pragma once

#include "arbiter/game/game.h"
#include "config/config.h"
#include "engine/protocol/reply.h"

/* Whether the protocol can put this step of the opening to an engine of that dialect. Against a
 * person it also plays a stone that may go anywhere; between engines the arbiter draws that too,
 * so that both games of a pair start alike. */
bool answer_is_possible(const Game *game, Swap2Dialect dialect, bool faces_person);
/* Whether the turn is asked with SWAP2BOARD. */
bool answer_needs_swap2board(const Game *game);
/* What the engine meant: one action, or two where it takes White by playing. They may be illegal.
 */
int answer_actions(const Game *game, const Reply *reply, Action actions[2]);
