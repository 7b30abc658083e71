/* The scheduler of one tournament: it asks for matches when they are due, hands each game to a free
 * table, sends what comes back to the store, and counts it once it is durable. It touches no
 * thread, pipe or database, only its ports, none of which may call back before it has returned. */
#pragma once

#include "base/timeline.h"
#include "play/table/assignment.h"
#include "tournament/event.h"

typedef struct {
    void *context;
    /* That of an entry which the queue has as available. */
    Engine *(*engine)(void *context, int entry);
    /* Its file is gone or has changed. The queue must then have it as unavailable. */
    void (*lose_engine)(void *context, const Engine *engine, int entry, const Error *cause);
    /* Answered by scheduler_take_report(). A table is either for games with engines or without. */
    void (*assign)(void *context, int table, const Assignment *assignment);
    void (*drop)(void *context, int table);
    /* The record goes with it. Answered by scheduler_game_stored(). */
    void (*store_game)(void *context, GameRecord *record);
    /* Adds the matches that are due to the event. Answered by scheduler_paired(). */
    void (*pair)(void *context);
    void (*notice)(void *context, const Sentence *sentence);
    /* It is finished or stopped, and no game is under way. `failure` is null if all is well. */
    void (*ended)(void *context, const Error *failure);
} SchedulerPorts;

typedef struct Scheduler Scheduler;

Scheduler *scheduler_new(Event *event, Timeline *timeline, SchedulerPorts ports);
void scheduler_free(Scheduler *scheduler);

/* Also goes on after a stop or a failure. */
void scheduler_start(Scheduler *scheduler);
/* The same for one that is finished: it has still ended, until an edit gives it a game. */
void scheduler_allow(Scheduler *scheduler);
/* Looks again for games to start, as when an engine has become available. */
void scheduler_proceed(Scheduler *scheduler);
/* Starts no more games. Those under way finish, unless they are to be dropped. With a `failure`,
 * which may be null, it ends with that. */
void scheduler_stop(Scheduler *scheduler, bool drop_games, const Error *failure);
/* The signal that stops the run may have reached the engines too: no forfeit counts from now on. */
void scheduler_expect_shutdown(Scheduler *scheduler);
bool scheduler_has_ended(const Scheduler *scheduler);
/* No game is at a table or on its way to the store, and nothing is being paired. */
bool scheduler_is_idle(const Scheduler *scheduler);

/* While the tournament is being edited it pairs nothing and starts nothing, and must be given no
 * report. */
void scheduler_hold(Scheduler *scheduler);
/* Call it when the event has followed an edit. It cancels the games at the tables that are no
 * longer wanted. At the `unready` tables, which still wait for people, a game also gives way to an
 * earlier one. Those at the `voided` tables go in any case. */
void scheduler_review_tables(Scheduler *scheduler, const Numbers *unready, const Numbers *voided);
void scheduler_release(Scheduler *scheduler);
bool scheduler_has_cancelled(const Scheduler *scheduler, int table);

bool scheduler_would_count(const Scheduler *scheduler, const TableReport *report);
/* Frees the report. */
void scheduler_take_report(Scheduler *scheduler, TableReport *report);
/* In both, `failure` is null if all is durable. `recounted` is as in event_count_game(). */
void scheduler_game_stored(Scheduler *scheduler, const GameRecord *record,
                           const ChangedMatch *recounted, const Error *failure);
void scheduler_paired(Scheduler *scheduler, const Error *failure);
