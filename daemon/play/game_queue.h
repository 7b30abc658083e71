/* Which game comes next: the lowest number, in the earliest match, that is needed however the games
 * under way end. A game is under way from game_queue_take() until it is durable or given back.
 * A person plays one game at a time, and one match after another.
 * A zeroed GameQueue is empty. */
#pragma once

#include "arbiter/tournament/tournament.h"

typedef struct {
    int under_way;
    int lowest_free; /* counted from 0; no game below it is free */
    int room;
    bool *taken;
} MatchAgenda;

typedef struct {
    int count;
    MatchAgenda *matches;
    int first_open; /* no match before it has a game to give */
} GameQueue;

/* Notes a game that an earlier run stored. */
void game_queue_mark_played(GameQueue *agenda, int match, int game);
/* False if no game may start now. */
bool game_queue_take(GameQueue *agenda, const Tournament *facts, bool engines_may_play, int *match,
                     int *game);
/* The match whose game would be taken next, where only engines play; else null. */
const Match *game_queue_peek(GameQueue *agenda, const Tournament *facts);
/* How many of its games are certain, and not yet under way. */
int game_queue_games_waiting(GameQueue *agenda, const Match *match);
/* An earlier game of the match is neither played nor under way. */
bool game_queue_has_gap_before(GameQueue *agenda, int match, int game);
/* Takes a game that is at a table already, between the entries in those seats; false if the facts
 * no longer call for it. */
bool game_queue_take_again(GameQueue *agenda, const Tournament *facts, int match, int game,
                           const int entries[SEATS]);
/* Call it once the game is counted in the match's score. */
void game_queue_settle(GameQueue *agenda, int match);
/* The game is to be played again. */
void game_queue_give_back(GameQueue *agenda, int match, int game);
void game_queue_free(GameQueue *agenda);
