/* A contest that plays only one shard's share. The other shards' games are taken off its matches
 * and its agenda, so that to the scheduler the share is the whole tournament. */
#pragma once

#include "play/event.h"

/* Makes the contest the shard "I/N", if it can be split. Call it before contest_resume(). */
bool sharding_choose(Event *event, const char *text, Error *error);
/* Refuses a stored tournament that is not the same shard, or not whole if the contest is. */
bool sharding_check_stored(const Event *event, Store *store, Error *error);
/* Pairs the matches, if that is still to do, and leaves only the share to be played. */
bool sharding_take_share(Event *event, Error *error);
/* Adds an obstacle to the revision for each change that would deal the games out anew. */
void sharding_guard_schedule(Event *event);
