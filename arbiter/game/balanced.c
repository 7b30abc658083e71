#include "arbiter/game/balanced.h"

#include "arbiter/support/memory.h"

/* Sifted from random positions with Rapfi 0.43.02 (classical evaluation, 550,000 nodes). It gives
 * White 46-54% under exactly five on 15x15, and 43-57% under renju on 15x15 and freestyle on 15x15,
 * 19x19 and 20x20. Caro, folk and smaller boards were not measured. */
const BalancedPosition balanced_positions[] = {
    {{{0, 0}, {3, 2}, {4, 4}}}, {{{4, 8}, {4, 7}, {7, 4}}},  {{{1, 3}, {1, 4}, {4, 2}}},
    {{{0, 1}, {2, 2}, {4, 3}}}, {{{5, 4}, {2, 3}, {0, 0}}},  {{{0, 1}, {4, 1}, {3, 4}}},
    {{{0, 1}, {1, 5}, {3, 4}}}, {{{3, 1}, {5, 2}, {5, 4}}},  {{{1, 2}, {5, 1}, {2, 5}}},
    {{{3, 5}, {1, 6}, {0, 4}}}, {{{4, 6}, {1, 5}, {0, 3}}},  {{{1, 3}, {1, 5}, {3, 3}}},
    {{{6, 6}, {3, 5}, {1, 7}}}, {{{10, 2}, {1, 7}, {4, 6}}}, {{{0, 2}, {3, 1}, {3, 3}}},
    {{{2, 3}, {4, 1}, {1, 3}}},
};

const int balanced_position_count = COUNT_OF(balanced_positions);
