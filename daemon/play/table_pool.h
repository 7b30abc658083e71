/* The main loop's end of a tournament's tables. A game with people gets its row here, waits for
 * them to be ready, and has each action stored before it is acknowledged or shown. */
#pragma once

#include "play/requests.h"

/* A game that is at a table, or waits for its people, as the main loop knows it. Where people play,
 * this is the durable state: an action shows only once it is stored. */
typedef struct {
    GameRecord record; /* the actions so far; its id is 0 between engines */
    bool is_person[SEATS];
    bool is_ready[SEATS];
    bool has_started;
    Micros clock_started; /* by now_monotonic(): since when the last action's successor is timed; 0
                             while no clock runs */
    Micros ready_by;      /* by now_monotonic(); 0 while no deadline runs */
} LiveGame;

typedef struct {
    void *context;
    bool (*shows_engines)(void *context); /* games between engines are wanted too */
    void (*game_changed)(void *context, const LiveGame *game);
    /* Takes the report over. `shown` is its game, if that was ever shown. */
    void (*report)(void *context, TableReport *report, const LiveGame *shown);
    void (*note)(void *context, const Sentence *note);
} TablePoolListener;

typedef struct TablePool TablePool;

TablePool *table_pool_new(const Event *event, Requests *requests, TablePoolListener listener);
/* Once all its tables are closed. */
void table_pool_free(TablePool *pool);

/* Each game is answered by one report. */
void table_pool_assign(TablePool *pool, int number, const Assignment *assignment);
void table_pool_drop(TablePool *pool, int number);
/* The same for a game that an edit has overtaken: no more of its actions are stored or accepted. */
void table_pool_cancel(TablePool *pool, int number);
/* Drops the games with people: those that wait, and if `begun_too` the others. The current
 * request waits for their clocks to be stored. No deadline runs until somebody is ready again. */
void table_pool_dismiss_people(TablePool *pool, bool begun_too);
/* Between these two, reports wait. */
void table_pool_hold(TablePool *pool);
void table_pool_release(TablePool *pool);
/* Gives the threads, cores and idle engines of the empty tables back to the daemon. */
void table_pool_close_empty(TablePool *pool);

int table_pool_count(const TablePool *pool);
/* Null at an empty table, and for a person who is due in no game. */
const LiveGame *table_pool_game_at(const TablePool *pool, int table);
const LiveGame *table_pool_game_of(const TablePool *pool, int entry);
/* In order, the tables whose games have people and have not begun. */
Numbers table_pool_unready(const TablePool *pool);
/* The tables whose games have a row that is none of these. */
Numbers table_pool_void(const TablePool *pool, const Numbers *open_games);
/* The matches of the games that have. */
Numbers table_pool_begun(const TablePool *pool);

void table_pool_ready(TablePool *pool, int entry, int64_t game, Callback callback);
void table_pool_act(TablePool *pool, int entry, const PersonAction *action, Callback callback);
