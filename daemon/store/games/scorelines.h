/* Games in a line each, without their moves. None is void, but for the surplus ones where
 * those are asked for. */
#pragma once

#include "store/games/games.h"

typedef struct {
    int64_t id;
    int match, game;
    int black_side;
    Result result; /* RESULT_OPEN while it is unfinished */
    Reason reason;
    bool has_actions, is_surplus;
} Scoreline;

/* By match and then by game. A zeroed one is empty, and its owner frees `items`. */
typedef struct {
    int count;
    Scoreline *items;
} Scorelines;

/* Each of these adds to the list. */
bool store_list_match(Store *store, TournamentId id, int match, Scorelines *list, Error *error);
/* Also the latest surplus game of each number that no other game has. */
bool store_list_with_surplus(Store *store, TournamentId id, int match, Scorelines *list,
                             Error *error);
/* The last `most` finished games of the match. */
bool store_list_latest(Store *store, TournamentId id, int match, int most, Scorelines *list,
                       Error *error);

/* The highest number among the match's games, the surplus ones too; or 0. */
bool store_find_last_game(Store *store, TournamentId id, int match, int *game, Error *error);

/* NO_SIDE unless somebody won. */
int scoreline_winner(const Scoreline *line);
