/* How many requests a caller may make. Each token has an allowance of its own, so that no crowd of
 * spectators can use up a player's. It is told the time, and a zeroed Rates is fresh. */
#pragma once

#include "base/timeline.h"

/* Callers are hashed into this many groups, which bounds the memory that they can take. */
enum { CALLER_GROUPS = 1 << 14 };

/* For each allowance, the moment at which it will be full again. */
typedef struct {
    Micros tokens[CALLER_GROUPS], addresses[CALLER_GROUPS], all_addresses;
    Micros entries[CALLER_GROUPS];
} Rates;

/* The group of an address or a token. */
int rate_group_of(const char *caller);
/* These count the request if they allow it. */
bool rate_allows_token(Rates *rates, int group, Micros now);
/* For what a token adds to the database: sign-ups and challenges. */
bool rate_allows_entry(Rates *rates, int group, Micros now);
bool rate_allows_address(Rates *rates, int group, Micros now);
