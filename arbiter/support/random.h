/* Random choices that are the same in any order, after a restart and on any machine: each hashes
 * the tournament's seed, the identity of what it is for, and its purpose. Resumed tournaments
 * depend on these exact numbers, so the functions must never change. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

Random random_for(uint64_t seed, int match, int game, const char *purpose);
uint64_t random_next(Random *random);
/* As it will be after so many numbers. */
Random random_after(Random random, int count);
/* From 0 to bound - 1. */
int random_below(Random *random, int bound);
