#include "arbiter/tournament/stake.h"

int64_t stake_gain(const Score *score, int side, int stake) {
    return (int64_t)stake * (score->wins[side] - score->wins[1 - side]);
}
