#include "play/scheduler.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/swiss.h"
#include "play/testing.h"

enum {
    MAX_UNSTORED_GAMES = 1024, /* past this the tables wait for the disk, between games */
    MAX_PAUSES = 3,            /* in a row, before a fault of the machine stops the run */
    FIRST_PAUSE_MS = 1000,
};

struct Scheduler {
    Contest *contest;
    SchedulerPorts ports;
    int table_count, free_count;
    int *free_tables;
    int unstored;
    bool is_stopping, is_shutdown, has_ended;
    bool awaits_round; /* from the pairing program */
    int pauses;
    Alarm pause;
    Error failure;
};

static bool is_idle(const Scheduler *scheduler) {
    return scheduler->free_count == scheduler->table_count && scheduler->unstored == 0 &&
           !scheduler->awaits_round;
}

static void fill_tables(Scheduler *scheduler) {
    Contest *contest = scheduler->contest;
    int match, game;
    while (scheduler->free_count > 0 && scheduler->unstored < MAX_UNSTORED_GAMES &&
           agenda_take(&contest->agenda, &contest->facts, &match, &game)) {
        Assignment assignment = contest_assignment(contest, match, game);
        int table = scheduler->free_tables[--scheduler->free_count];
        scheduler->ports.assign(scheduler->ports.context, table, &assignment);
    }
}

static void proceed(void *context) {
    Scheduler *scheduler = context;
    if (!scheduler->is_stopping && !scheduler->pause.is_set)
        fill_tables(scheduler);
    if (!is_idle(scheduler) || scheduler->pause.is_set || scheduler->has_ended)
        return;
    scheduler->has_ended = true;
    scheduler->ports.ended(scheduler->ports.context,
                           scheduler->failure.kind ? &scheduler->failure : NULL);
}

static void halt(Scheduler *scheduler, const Error *failure) {
    scheduler->is_stopping = true;
    alarm_cancel(&scheduler->pause);
    if (scheduler->awaits_round)
        scheduler->ports.cancel_round(scheduler->ports.context);
    if (failure && !scheduler->failure.kind)
        scheduler->failure = *failure;
}

static void blame_pairing_program(Scheduler *scheduler, Error cause) {
    const Contest *contest = scheduler->contest;
    error_prefix(&cause,
                 "round %d cannot be paired by %s: ", tournament_last_round(&contest->facts) + 1,
                 contest->config->pairing_program[0]);
    halt(scheduler, &cause);
}

static void ask_for_round(Scheduler *scheduler) {
    Error error;
    if (scheduler->is_stopping || scheduler->awaits_round ||
        !format_is_due(&scheduler->contest->facts))
        return;
    scheduler->awaits_round = scheduler->ports.ask_for_round(scheduler->ports.context, &error);
    if (!scheduler->awaits_round)
        blame_pairing_program(scheduler, error);
}

static void pair_matches(Scheduler *scheduler) {
    Tournament *facts = &scheduler->contest->facts;
    int known = facts->match_count;
    Error error;
    if (facts->rules.format == FORMAT_SWISS && scheduler->contest->config->pairing_program)
        ask_for_round(scheduler);
    else if (!format_pair(facts, &error))
        halt(scheduler, &error);
    if (facts->match_count > known)
        scheduler->ports.store_matches(scheduler->ports.context, facts->matches + known,
                                       facts->match_count - known);
}

void scheduler_take_round(Scheduler *scheduler, const Numbers *pairs, const Error *failure) {
    Tournament *facts = &scheduler->contest->facts;
    int known = facts->match_count;
    Error error;
    scheduler->awaits_round = false;
    if (!failure && swiss_add_round(facts, pairs, &error)) {
        scheduler->ports.store_matches(scheduler->ports.context, facts->matches + known,
                                       facts->match_count - known);
        ask_for_round(scheduler);
    } else if (!scheduler->is_stopping) {
        blame_pairing_program(scheduler, failure ? *failure : error);
    }
    proceed(scheduler);
}

void scheduler_start(Scheduler *scheduler) {
    pair_matches(scheduler);
    proceed(scheduler);
}

void scheduler_stop(Scheduler *scheduler, bool drop_games) {
    halt(scheduler, NULL);
    for (int table = 0; drop_games && !scheduler->has_ended && table < scheduler->table_count;
         table++)
        scheduler->ports.drop(scheduler->ports.context, table);
    proceed(scheduler);
}

void scheduler_expect_shutdown(Scheduler *scheduler) {
    scheduler->is_shutdown = true;
}

void scheduler_abort(Scheduler *scheduler, const Error *failure) {
    bool is_first = !scheduler->failure.kind;
    halt(scheduler, failure);
    scheduler_stop(scheduler, is_first);
}

/* The machine may recover, so wait and try again, longer each time. */
static void pause_for(Scheduler *scheduler, const char *hindrance) {
    if (scheduler->is_stopping || scheduler->pause.is_set)
        return;
    Error error;
    if (scheduler->pauses == MAX_PAUSES) {
        error_system(&error, "%s\nThe game was not scored. The same command goes on from here.",
                     hindrance);
        halt(scheduler, &error);
        return;
    }
    int wait_ms = FIRST_PAUSE_MS << scheduler->pauses++;
    error_system(&error, "%s; the game is not scored, and play pauses for %d s", hindrance,
                 wait_ms / 1000);
    scheduler->ports.notice(scheduler->ports.context, error.text);
    alarm_set_after(&scheduler->pause, wait_ms);
}

/* The signal that stops the daemon often reaches its engines too, and nothing tells such a death
 * from a crash of their own. One that catches the signal may instead stall or babble as it goes. */
static bool counts(const Scheduler *scheduler, const TableReport *report) {
    Reason reason = report->record.reason;
    if (report->fate != GAME_FINISHED || scheduler->contest->series.verdict)
        return false;
    if (reason == REASON_TIME || reason == REASON_ILLEGAL_MOVE)
        return !scheduler->is_shutdown;
    return reason != REASON_CRASH || !scheduler->is_stopping;
}

void scheduler_take_report(Scheduler *scheduler, TableReport *report) {
    GameRecord *record = &report->record;
    scheduler->free_tables[scheduler->free_count++] = report->table;
    if (counts(scheduler, report)) {
        scheduler->pauses = 0;
        scheduler->unstored++;
        scheduler->ports.store_game(scheduler->ports.context, mem_copy(record, sizeof *record));
    } else {
        agenda_give_back(&scheduler->contest->agenda, record->match, record->game);
        game_record_free(record);
    }
    if (report->fate == GAME_HINDERED)
        pause_for(scheduler, report->hindrance);
    free(report->hindrance);
    free(report);
    proceed(scheduler);
}

void scheduler_game_stored(Scheduler *scheduler, const GameRecord *record, const Error *failure) {
    Contest *contest = scheduler->contest;
    scheduler->unstored--;
    if (failure) {
        scheduler_abort(scheduler, failure);
        return;
    }
    Match *match = &contest->facts.matches[record->match - 1];
    score_add(&match->score, record->result, match_side_at(record->game, record->black));
    agenda_settle(&contest->agenda, record->match);
    if (testing_count_game(contest, record)) {
        scheduler_stop(scheduler, true);
        return;
    }
    if (match_is_over(match))
        pair_matches(scheduler);
    proceed(scheduler);
}

Scheduler *scheduler_new(Contest *contest, Timeline *timeline, SchedulerPorts ports) {
    Scheduler *scheduler = mem_new(1, sizeof *scheduler);
    int tables = contest->config->concurrency;
    scheduler->contest = contest;
    scheduler->ports = ports;
    scheduler->pause = alarm_new(timeline, proceed, scheduler);
    scheduler->table_count = scheduler->free_count = tables;
    scheduler->free_tables = mem_new((size_t)tables, sizeof *scheduler->free_tables);
    for (int i = 0; i < tables; i++)
        scheduler->free_tables[i] = tables - 1 - i;
    return scheduler;
}

void scheduler_free(Scheduler *scheduler) {
    free(scheduler->free_tables);
    free(scheduler);
}
