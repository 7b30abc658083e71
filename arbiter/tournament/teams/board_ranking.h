/* Each board's best players. A player is ranked on the board where he played most, or the highest
 * of several, and by all his results: his board points, and then the fewest matches. A board that
 * was won or lost without a game is no result of his. */
#pragma once

#include "arbiter/tournament/tournament.h"

typedef struct {
    int entry;
    int board, rank; /* from 1; those who are level share a rank */
    int played;
    double points;
} BoardStanding;

typedef struct {
    int count;
    BoardStanding *rows; /* by board and rank; to free() */
} BoardRanking;

/* Of those who have played, and are not disqualified. */
BoardRanking board_ranking_of(const Tournament *tournament);
