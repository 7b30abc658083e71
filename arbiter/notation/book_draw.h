/* Which opening of a book a game has. It follows from the seed, the round and the game's pair
 * alone, so all matches of a round have the same openings, in any order of play. Resumed
 * tournaments depend on these exact choices, so they must never change. */
#pragma once

#include "arbiter/notation/book.h"

typedef struct {
    BookOrder order;
    bool uses_symmetries;
    uint64_t seed;
    bool changes_each_game; /* and not for each pair */
} BookPlan;

/* The round, and the game of its match, are from 1. A match uses every line before any repeats. */
BookOpening book_draw(const Book *book, BookPlan plan, int round, int game);
/* For games that are numbered from 1 through a whole tournament, with c-gomoku-cli's choices: the
 * book is shuffled once, and each pass through it has the next symmetry. */
BookOpening book_draw_in_sequence(const Book *book, BookPlan plan, int64_t game);
