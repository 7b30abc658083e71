#include "arbiter/rating/repeats.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"

enum { FIRST_ROOM = 64 };

uint64_t repeats_join(uint64_t first, uint64_t second) {
    return first || second ? random_next(&(Random){random_next(&(Random){first}) ^ second}) : 0;
}

static uint64_t *slot_for(const Repeats *repeats, uint64_t hash) {
    size_t at = hash & (repeats->room - 1);
    while (repeats->hashes[at] && repeats->hashes[at] != hash)
        at = (at + 1) & (repeats->room - 1);
    return &repeats->hashes[at];
}

static void grow(Repeats *repeats) {
    Repeats old = *repeats;
    repeats->room = old.room ? 2 * old.room : FIRST_ROOM;
    repeats->hashes = mem_new(repeats->room, sizeof *repeats->hashes);
    for (size_t i = 0; i < old.room; i++)
        if (old.hashes[i])
            *slot_for(repeats, old.hashes[i]) = old.hashes[i];
    free(old.hashes);
}

bool repeats_add(Repeats *repeats, uint64_t hash) {
    if (!hash)
        return false;
    if (2 * repeats->distinct >= repeats->room)
        grow(repeats);
    uint64_t *slot = slot_for(repeats, hash);
    bool is_repeat = *slot != 0;
    *slot = hash;
    repeats->distinct += !is_repeat;
    repeats->count += is_repeat;
    return is_repeat;
}

void repeats_free(Repeats *repeats) {
    free(repeats->hashes);
    *repeats = (Repeats){0};
}
