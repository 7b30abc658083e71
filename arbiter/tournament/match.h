/* A match between two players, its sides 0 and 1: when it is over, who won it, and whether another
 * game may start. It depends on the count of results alone, never on their order. */
#pragma once

#include <stdbool.h>

#include "arbiter/game/action.h"

enum { SIDES = 2, NO_SIDE = -1, NO_ENTRY = -1 };

typedef enum { DRAWS_HALF, DRAWS_REPLAY } DrawPolicy;
extern const char *const draw_policy_names[];

typedef struct {
    int best_of; /* unused when `games` is set */
    int games;   /* exactly this many; 0 for a best-of match */
    DrawPolicy draws;
} MatchRules;

typedef struct {
    int wins[SIDES];
    int draws;
    int double_forfeits;
} Score;

typedef struct {
    int number;         /* in its tournament, from 1 */
    int round;          /* from 1 */
    int entries[SIDES]; /* indexes into the tournament's entries; side 1 is NO_ENTRY in a bye */
    MatchRules rules;
    Score score;
} Match;

/* Side 0 opens the odd games. */
int match_side_at(int game, Seat seat);
/* Counts a finished game, in which `black_side` had Black. */
void score_add(Score *score, Result result, int black_side);
int score_games(const Score *score);

/* The side's score as the match counts it: a draw is half a point, or none under DRAWS_REPLAY. */
double match_points(const Match *match, int side);
bool match_is_over(const Match *match);
/* NO_SIDE for a drawn or unfinished match. */
int match_winner(const Match *match);
/* How many more games will be played whatever their results, those under way included. A game may
 * start while fewer than this many are under way. */
int match_games_certain(const Match *match);
/* The most games that may still be played. */
int match_games_possible(const Match *match);
/* What the side takes into the standings: 1, 1/2 or 0. It is 0 for both while the match goes on,
 * and if both forfeited every game. */
double match_worth(const Match *match, int side);
