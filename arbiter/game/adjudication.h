/* Ending a game early on the word of the engines' own scores. */
#pragma once

#include "arbiter/game/game.h"

/* A count is of each engine's latest moves, and 0 turns its rule off. */
typedef struct {
    int resign_moves, resign_score; /* lost at -resign_score or below */
    bool resign_agreed;             /* and only if the opponent is at resign_score or above */
    int draw_moves, draw_score;     /* drawn with both no further than this from 0 */
} Adjudication;

/* If the latest moves call for an ending, sets the action that makes it. */
bool adjudication_is_due(const Adjudication *rules, const Game *game, Action *ending);
