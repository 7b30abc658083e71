/* A table plays one game at a time: it asks the game what it waits for, asks that player, and sets
 * one alarm. It owns its players and its game. Time and players are given to it, so it runs on any
 * event loop, or on none. */
#pragma once

#include "base/timeline.h"
#include "play/table/assignment.h"
#include "player/player.h"

typedef struct {
    void *context;
    Player *(*new_player)(void *context, const Assignment *assignment, Seat seat);
    /* Both players have left. It must not start the next game before it returns. */
    void (*report)(void *context, TableReport *report);
    /* The game has begun or changed. Where a player is durable, table_stored() must answer. */
    void (*changed)(void *context);
    /* The clocks of remote players run on this. Null for the table's own timeline. */
    Timeline *remote_time;
} TablePorts;

typedef struct Table Table;

Table *table_new(int number, Timeline *timeline, TablePorts ports);
/* Only between games. */
void table_free(Table *table);

/* Always answered by one report. The assignment need only last for the call. */
void table_play(Table *table, const Assignment *assignment);
/* Ends the game under way, if it has no result yet, without one. */
void table_drop(Table *table);
void table_stored(Table *table);

const Game *table_game(const Table *table);
/* The time since the last action, without the record's `turn_spent`; or -1 while no clock runs. */
Millis table_clock_reading(const Table *table);
