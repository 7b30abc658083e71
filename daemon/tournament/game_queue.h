/* Which game comes next: the lowest number, in the earliest match, that is needed however the games
 * under way end. A game is under way from game_queue_take() until it is durable or given back.
 * A person plays one game at a time, and one match after another.
 *
 * It is an index of a tournament's facts, and must be told of each change to them. Only
 * game_queue_rebuild() and a change of availability go through all the matches. */
#pragma once

#include "arbiter/tournament/tournament.h"

typedef struct GameQueue GameQueue;

typedef enum {
    ENGINE_AVAILABLE,
    ENGINE_BEING_TRIED, /* its opponents wait for it */
    ENGINE_UNAVAILABLE, /* they go on with their other matches */
} Availability;

GameQueue *game_queue_new(const Tournament *facts);
void game_queue_free(GameQueue *queue);

/* After a match's score, ending or place has changed. */
void game_queue_update(GameQueue *queue, const Tournament *facts, int number);
/* After any other change: to who meets whom, to the number of matches or to the started round. */
void game_queue_rebuild(GameQueue *queue, const Tournament *facts);
/* After one match between engines was appended. */
void game_queue_add_engines_match(GameQueue *queue, const Tournament *facts);
/* Notes a game that is stored, or that another shard plays. */
void game_queue_mark_played(GameQueue *queue, int match, int game);
/* These are the match's played games now, and no others. Those under way stay so. */
void game_queue_set_played(GameQueue *queue, const Tournament *facts, int match,
                           const Numbers *played);
/* Forgets which of its games are played or under way. Call it before its players change. */
void game_queue_forget(GameQueue *queue, const Tournament *facts, int match);
void game_queue_set_availability(GameQueue *queue, int entry, Availability availability);
Availability game_queue_availability(const GameQueue *queue, int entry);

/* The match whose game would be taken next, or null. */
const Match *game_queue_peek(GameQueue *queue, const Tournament *facts, bool engines_may_play);
/* Returns the game's number. */
int game_queue_take(GameQueue *queue, const Tournament *facts, int match);
/* Takes a game that is at a table already, between the entries in those seats; false if the facts
 * no longer call for it. */
bool game_queue_take_again(GameQueue *queue, const Tournament *facts, int match, int game,
                           const int entries[SEATS]);
/* Call it once the game is counted in the match's score. */
void game_queue_settle(GameQueue *queue, const Tournament *facts, int match, int game);
/* The game is to be played again. */
void game_queue_give_back(GameQueue *queue, const Tournament *facts, int match, int game);

bool game_queue_is_under_way(const GameQueue *queue, int match, int game);
/* How many of its games are certain, and not yet under way. */
int game_queue_games_waiting(const GameQueue *queue, const Match *match);
/* An earlier game of the match is neither played nor under way. */
bool game_queue_has_gap_before(const GameQueue *queue, int match, int game);
/* The number of the first match that is not over, or 0. */
int game_queue_first_open(GameQueue *queue);
/* The number of the match that a person is due in, or 0. */
int game_queue_match_of(GameQueue *queue, const Tournament *facts, int entry);
