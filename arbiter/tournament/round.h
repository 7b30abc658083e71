/* Rounds as an organiser handles them: whether one waits for him, and changing who meets whom. */
#pragma once

#include "arbiter/support/error.h"
#include "arbiter/tournament/tournament.h"

/* It waits for the organiser to start it. */
bool round_waits(const Tournament *tournament, int round);
/* The entry's match or bye in that round, or null. */
Match *round_match_of(const Tournament *tournament, int round, int entry);
/* The board of each of these matches, which are whole rounds in order: from 1 in each round, and 0
 * for a bye. */
Numbers round_boards(const Match *matches, int count);
/* Something would be lost by pairing it again. A walkover against a player who has left is not. */
bool round_match_has_result(const Match *match);

typedef struct {
    int round;
    int entries[2];
    bool is_forced; /* it may break a rule of pairing, though not the format itself */
} Swap;

/* Exchanges two players in a round that nobody has begun, or refuses and changes nothing. */
bool round_swap(Tournament *tournament, Swap swap, Error *error);
