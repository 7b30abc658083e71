#include "arbiter/notation/book_draw.h"

#include "arbiter/support/random.h"

enum { FEISTEL_ROUNDS = 8 };

static int common_divisor(int a, int b) {
    while (b) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Steps of the golden section keep the rounds' stretches of the book far apart. The length of a
 * match has no part in it, since that may be raised halfway through a pair. */
static int first_line_of(int round, int count) {
    int stride = (int)(count * INT64_C(382) / 1000);
    while (common_divisor(stride, count) != 1)
        stride++;
    return (int)((int64_t)(round - 1) * stride % count);
}

/* A Feistel network: a permutation of the numbers of twice `bits` bits. */
static int scramble(int number, int bits, Random key) {
    int mask = (1 << bits) - 1;
    int left = number >> bits, right = number & mask;
    for (int i = 0; i < FEISTEL_ROUNDS; i++) {
        Random mixer = {random_next(&key) + (uint64_t)right};
        int mixed = left ^ random_below(&mixer, mask + 1);
        left = right;
        right = mixed;
    }
    return left << bits | right;
}

/* Needs no table: a number that lands past the book is scrambled until it is back inside. */
static int shuffled(int place, int count, Random key) {
    int bits = 2;
    while (1 << (2 * bits) < count)
        bits++;
    do
        place = scramble(place, bits, key);
    while (place >= count);
    return place;
}

BookOpening book_draw(const Book *book, BookPlan plan, int round, int game) {
    int pair = plan.changes_each_game ? game - 1 : (game - 1) / 2;
    int pass = pair / book->count, place = pair % book->count;
    int line = plan.order == BOOK_SHUFFLED
                   ? shuffled(place, book->count, random_for(plan.seed, round, pass, "book order"))
                   : (first_line_of(round, book->count) + place) % book->count;
    Random lot = random_for(plan.seed, round, pair, "book symmetry");
    return (BookOpening){&book->lines[line],
                         plan.uses_symmetries ? random_below(&lot, BOARD_SYMMETRIES) : 0};
}

/* The line that Fisher and Yates's shuffle, from the last line down, leaves at that place. Undoing
 * its exchanges needs no table, and only those from the place up can have moved the line. */
static int shuffled_once(int place, int count, uint64_t seed) {
    int line = place;
    for (int last = place; last < count; last++) {
        Random lot = random_after((Random){seed}, count - 1 - last);
        int other = random_below(&lot, last + 1);
        line = line == last ? other : line == other ? last : line;
    }
    return line;
}

BookOpening book_draw_in_sequence(const Book *book, BookPlan plan, int64_t game) {
    /* As point_transform() numbers them: the four turns, and then the four mirrors. */
    static const int symmetries[BOARD_SYMMETRIES] = {0, 5, 3, 6, 2, 1, 4, 7};
    int64_t opening = plan.changes_each_game ? game - 1 : (game - 1) / 2;
    int place = (int)(opening % book->count);
    int line = plan.order == BOOK_SHUFFLED ? shuffled_once(place, book->count, plan.seed) : place;
    int symmetry = symmetries[opening / book->count % BOARD_SYMMETRIES];
    return (BookOpening){&book->lines[line], plan.uses_symmetries ? symmetry : 0};
}
