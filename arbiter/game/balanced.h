/* The three-stone positions with which the arbiter opens Swap and Swap2 for a player. */
#pragma once

#include "arbiter/game/board.h"

enum { BALANCED_STONES = 3 };

/* Black, White, Black. Measured from a corner, because it is the nearness of the edges that takes
 * Black's advantage away, whatever the size of the board. */
typedef struct {
    Point stones[BALANCED_STONES];
} BalancedPosition;

extern const BalancedPosition balanced_positions[];
extern const int balanced_position_count;
