#include "arbiter/game/balanced.h"

#include "arbiter/support/memory.h"

/* Provisional: no engine has checked these rows. */
const BalancedPosition balanced_positions[] = {
    {{{1, 1}, {3, 3}, {4, 1}}},
    {{{2, 1}, {3, 2}, {1, 4}}},
    {{{1, 2}, {4, 3}, {5, 1}}},
    {{{2, 2}, {3, 4}, {6, 1}}},
};

const int balanced_position_count = COUNT_OF(balanced_positions);
