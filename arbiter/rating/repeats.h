/* Finds what has been played before, by hashes of the moves. A zeroed Repeats is empty. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t room, distinct;
    uint64_t *hashes; /* an open-addressed table, with 0 for a free slot */
    int count;        /* of those that were repeats */
} Repeats;

/* One hash of two, in this order; 0 if both are. */
uint64_t repeats_join(uint64_t first, uint64_t second);
/* Returns whether it is a repeat. 0 stands for no moves, and never is. */
bool repeats_add(Repeats *repeats, uint64_t hash);
void repeats_free(Repeats *repeats);
