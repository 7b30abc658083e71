/* The points that games are played for. They only change hands, so all gains sum to zero. */
#pragma once

#include "arbiter/tournament/match.h"

/* The side's net gain. A draw or a double forfeit returns both stakes. */
int64_t stake_gain(const Score *score, int side, int stake);
