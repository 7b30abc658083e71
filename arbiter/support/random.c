#include "arbiter/support/random.h"

static const uint64_t step = 0x9e3779b97f4a7c15U;

/* Steele, Lea and Flood's SplitMix64. */
uint64_t random_next(Random *random) {
    uint64_t bits = random->state += step;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

Random random_after(Random random, int count) {
    return (Random){random.state + (uint64_t)count * step};
}

static void stir(Random *random, uint64_t value) {
    random->state = random_next(random) ^ value;
}

Random random_for(uint64_t seed, int match, int game, const char *purpose) {
    Random random = {seed};
    stir(&random, (uint64_t)match);
    stir(&random, (uint64_t)game);
    for (const char *c = purpose; *c; c++)
        stir(&random, (unsigned char)*c);
    return random;
}

int random_below(Random *random, int bound) {
    return (int)(random_next(random) % (uint64_t)bound);
}
