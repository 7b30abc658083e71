/* The games of one match, gathered into pairs as they finish, in any order. A test counts only the
 * unbroken run of pairs from the first, and stops at the pair that decides it, so the order of
 * finishing never matters. A pair repeats if both its lists of moves are an earlier pair's: it
 * counts in the score, but is no evidence. Under SPRT_SINGLE_GAMES the run is of games, and all
 * weigh. A zeroed Series is empty, and no test. */
#pragma once

#include "arbiter/rating/duel.h"
#include "arbiter/rating/repeats.h"

/* So many repeats running end a test without a verdict. */
enum { SERIES_MOST_REPEATS = 100 };

typedef struct {
    SprtRules rules; /* to be set before the first game */
    int room;
    uint8_t *games;           /* how each ended, by its number less one */
    uint64_t *hashes;         /* of each pair's moves; until it is finished, of its one game's */
    int pairs[PAIR_BINS];     /* those that count */
    int new_pairs[PAIR_BINS]; /* those of them that a test weighs */
    Repeats repeats;          /* among the pairs that count */
    int repeats_running;      /* at the end of a test's run */
    int run;                  /* how many pairs a test has counted */
    Score run_score;          /* of their games, which are all that count once it is decided */
    SprtVerdict verdict;
    /* The last weighing, which tells for how long no bound is in reach. */
    int weighed_pairs[PAIR_BINS];
    int next_weighing;
} Series;

typedef struct {
    int games;
    double llr; /* after so many */
} LlrPoint;

/* Each game, numbered from 1, is added once. `moves` is actions_hash_moves() of it. */
void series_add(Series *series, int game, Result result, int black_side, uint64_t moves);
bool series_has_game(const Series *series, int game);
/* It is a test that has its verdict, or has run out of new games. */
bool series_has_ended(const Series *series);
Duel series_duel(const Series *series, const Score *score);
/* Fills in a test's LLR at even steps up to its last pair, and returns how many points there are.
 */
int series_trace(const Series *series, LlrPoint *points, int most);
void series_free(Series *series);
