/* Whether a position is won by an unbroken series of fours. The search is short: it misses slower
 * wins, but a win that it finds is certain. */
#pragma once

#include "arbiter/game/rule.h"

/* The colour that wins by force, or NO_COLOUR. The board is left as it was. */
Colour forced_winner(Rule rule, Board *board, Colour to_move);
