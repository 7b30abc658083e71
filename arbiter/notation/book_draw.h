/* Which opening of a book a game has. It follows from the seed, the round and the game's pair
 * alone, so all matches of a round have the same openings, in any order of play. Resumed
 * tournaments depend on these exact choices, so they must never change. */
#pragma once

#include "arbiter/notation/book.h"

typedef struct {
    BookOrder order;
    bool uses_symmetries;
    uint64_t seed;
} BookPlan;

/* The round, and the game of its match, are from 1. A match uses every line before any repeats. */
BookOpening book_draw(const Book *book, BookPlan plan, int round, int game);
