#include "play/table/core_pool.h"

#include "arbiter/game/action.h"

/* The first core of the set from `core` on, or CPU_SETSIZE. */
static size_t next_core(const cpu_set_t *set, size_t core) {
    while (core < CPU_SETSIZE && !CPU_ISSET(core, set))
        core++;
    return core;
}

#define EACH_CORE(core, set)                             \
    for (size_t core = 0, left = (size_t)CPU_COUNT(set); \
         left > 0 && ((core) = next_core(set, core)) < CPU_SETSIZE; (core)++, left--)

static void add_to_each(int *counts, const cpu_set_t *cores, int change) {
    EACH_CORE(core, cores) {
        counts[core] += change;
    }
}

static int count_over(const int *counts, const cpu_set_t *cores, int most) {
    int found = 0;
    EACH_CORE(core, cores) {
        found += counts[core] > most;
    }
    return found;
}

static bool is_less_used(const CorePool *pool, size_t core, size_t other) {
    return pool->games[core] != pool->games[other] ? pool->games[core] < pool->games[other]
                                                   : pool->leases[core] < pool->leases[other];
}

static size_t least_used(const CorePool *pool, const cpu_set_t *among) {
    size_t best = next_core(among, 0);
    EACH_CORE(core, among) {
        if (is_less_used(pool, core, best))
            best = core;
    }
    return best;
}

CoreLease core_pool_lease(CorePool *pool, int count) {
    CoreLease lease = {.count = count};
    cpu_set_t others = pool->all;
    for (int i = 0; i < count && CPU_COUNT(&others) > 0; i++) {
        size_t core = least_used(pool, &others);
        CPU_CLR(core, &others);
        CPU_SET(core, &lease.cores);
    }
    add_to_each(pool->leases, &lease.cores, 1);
    return lease;
}

void core_pool_return(CorePool *pool, const CoreLease *lease) {
    add_to_each(pool->leases, &lease->cores, -1);
}

static bool should_move(const CorePool *pool, const CoreLease *lease) {
    if (count_over(pool->games, &lease->cores, 0) == 0)
        return false;
    cpu_set_t others;
    CPU_XOR(&others, &pool->all, &lease->cores);
    return count_over(pool->games, &others, 0) < CPU_COUNT(&others);
}

static void count_game(CorePool *pool, CoreLease *lease, int change) {
    add_to_each(pool->games, &lease->cores, change);
    pool->unpinned_games += lease->count ? 0 : change;
    lease->is_playing = change > 0;
}

bool core_pool_begin_game(CorePool *pool, CoreLease *lease) {
    bool moves = should_move(pool, lease);
    if (moves) {
        core_pool_return(pool, lease);
        *lease = core_pool_lease(pool, lease->count);
    }
    count_game(pool, lease, 1);
    return moves;
}

void core_pool_end_game(CorePool *pool, CoreLease *lease) {
    if (lease->is_playing)
        count_game(pool, lease, -1);
}

bool core_pool_is_short(const CorePool *pool, const CoreLease *lease) {
    return lease->is_playing && (CPU_COUNT(&lease->cores) < lease->count ||
                                 count_over(pool->games, &lease->cores, 1) > 0);
}

/* Leases take the lowest cores first, so those are left to the tournament's other tables. An
 * unpinned engine may run anywhere, so there must be a core over for each that starts ahead. */
cpu_set_t core_pool_spare(const CorePool *pool, const CoreLease *lease, int concurrency) {
    cpu_set_t spare;
    CPU_ZERO(&spare);
    int reserved = concurrency * lease->count;
    EACH_CORE(core, &pool->all) {
        if (reserved-- <= 0 && !pool->games[core])
            CPU_SET(core, &spare);
    }
    int unpinned = pool->unpinned_games > concurrency ? pool->unpinned_games : concurrency;
    int needed = lease->count ? pool->unpinned_games + 1 : (1 + SEATS) * unpinned;
    if (CPU_COUNT(&spare) < needed)
        CPU_ZERO(&spare);
    return spare;
}
