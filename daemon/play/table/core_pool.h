/* Shares out the daemon's cores among the tables of all its tournaments. Only the main loop uses
 * it. */
#pragma once

#include <sched.h>
#include <stdbool.h>

typedef struct {
    cpu_set_t all;
    int leases[CPU_SETSIZE]; /* for each core, the tables that are pinned to it */
    int games[CPU_SETSIZE];  /* and those of them that are playing */
    int unpinned_games;
} CorePool;

typedef struct {
    int count; /* 0 for a table that is not pinned */
    cpu_set_t cores;
    bool is_playing;
} CoreLease;

/* The `count` cores that are least in use, or all if there are fewer. */
CoreLease core_pool_lease(CorePool *pool, int count);
/* Between games. */
void core_pool_return(CorePool *pool, const CoreLease *lease);

/* Rather than share a core while another has no game, the lease moves. Says whether it did. */
bool core_pool_begin_game(CorePool *pool, CoreLease *lease);
/* Does nothing unless a game has begun. */
void core_pool_end_game(CorePool *pool, CoreLease *lease);
/* Its game is pinned, and has fewer cores to itself than it asked for. */
bool core_pool_is_short(const CorePool *pool, const CoreLease *lease);

/* Where an engine can start ahead of its game at no cost to a running clock; none if nowhere. The
 * lease's tournament has `concurrency` such tables, which may not all have begun. */
cpu_set_t core_pool_spare(const CorePool *pool, const CoreLease *lease, int concurrency);
