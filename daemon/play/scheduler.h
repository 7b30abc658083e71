/* The scheduler of one contest: it asks the format for matches, hands each game to a free table,
 * sends what comes back to the store, and counts it once it is durable. It touches no thread, pipe
 * or database, only its ports, none of which may call back before it has returned. */
#pragma once

#include "base/timeline.h"
#include "play/event.h"

typedef struct {
    void *context;
    /* Answered by scheduler_take_report(). */
    void (*assign)(void *context, int table, const Assignment *assignment);
    void (*drop)(void *context, int table);
    /* Stores happen in order, so a game may follow its match at once. */
    void (*store_matches)(void *context, const Match *matches, int count);
    /* The record goes with it. Answered by scheduler_game_stored(). */
    void (*store_game)(void *context, GameRecord *record);
    void (*notice)(void *context, const char *text);
    /* It is finished or stopped, and no game is under way. `failure` is null if all is well. */
    void (*ended)(void *context, const Error *failure);
    /* Needed only with a pairing program. Once asked, it answers by scheduler_take_round(). */
    bool (*ask_for_round)(void *context, Error *error);
    void (*cancel_round)(void *context);
} SchedulerPorts;

typedef struct Scheduler Scheduler;

Scheduler *scheduler_new(Event *event, Timeline *timeline, SchedulerPorts ports);
void scheduler_free(Scheduler *scheduler);

/* Also goes on after a stop or a failure. */
void scheduler_start(Scheduler *scheduler);
/* Starts no more games. Those under way finish, unless they are to be dropped. */
void scheduler_stop(Scheduler *scheduler, bool drop_games);
/* The signal that stops the run may have reached the engines too: no forfeit counts from now on. */
void scheduler_expect_shutdown(Scheduler *scheduler);
/* Drops everything, and ends with that failure. */
void scheduler_abort(Scheduler *scheduler, const Error *failure);

/* While the facts are being amended it pairs nothing, starts nothing and keeps reports waiting. */
void scheduler_hold(Scheduler *scheduler);
/* New facts come with a new agenda. Games at the tables that it has no use for are cancelled. At
 * the `unready` tables, which still wait for people, a game also gives way to an earlier one. */
void scheduler_release(Scheduler *scheduler, bool has_new_facts, const Numbers *unready);
bool scheduler_has_cancelled(const Scheduler *scheduler, int table);

bool scheduler_would_count(const Scheduler *scheduler, const TableReport *report);
/* Frees the report. */
void scheduler_take_report(Scheduler *scheduler, TableReport *report);
/* `failure` is null if the game is durable. */
void scheduler_game_stored(Scheduler *scheduler, const GameRecord *record, const Error *failure);
/* `pairs` are as swiss_add_round() takes them, and count only if `failure` is null. */
void scheduler_take_round(Scheduler *scheduler, const Numbers *pairs, const Error *failure);
