#include "play/scheduler.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/swiss/swiss.h"
#include "play/seating.h"
#include "play/testing.h"
#include "words/words.h"

enum {
    MAX_UNSTORED_GAMES = 1024, /* past this the tables wait for the disk, between games */
    MAX_PAUSES = 3,            /* in a row, before a fault of the machine stops the run */
    FIRST_PAUSE_MS = 1000,
};

struct Scheduler {
    Event *event;
    SchedulerPorts ports;
    Seating seating;
    int unstored;
    bool has_started, is_stopping, is_shutdown, has_ended;
    int holds;
    int deferred_count;
    TableReport **deferred;
    bool awaits_round; /* from the pairing program */
    int pauses;
    Alarm pause;
    Error failure;
};

/* If the next match has a game waiting for every table, this table will get one of them. */
static void guess_next_engines(Event *event, Assignment *assignment) {
    const Match *next = game_queue_peek(&event->agenda, &event->facts);
    if (!next || game_queue_games_waiting(&event->agenda, next) < event->config->concurrency)
        return;
    for (int side = 0; side < SIDES; side++)
        assignment->likely_next[side] = event->entrants[next->entries[side]].engine;
}

static void fill_tables(Scheduler *scheduler) {
    Event *event = scheduler->event;
    int match, game;
    while (scheduler->unstored < MAX_UNSTORED_GAMES &&
           game_queue_take(&event->agenda, &event->facts,
                           seating_has_room_for_engines(&scheduler->seating), &match, &game)) {
        Assignment assignment = contest_assignment(event, match, game);
        guess_next_engines(event, &assignment);
        scheduler->has_ended = false;
        scheduler->ports.assign(scheduler->ports.context,
                                seating_take(&scheduler->seating, &assignment), &assignment);
    }
}

/* An idle scheduler may also be waiting for a result from a real board, or for the organiser. */
static bool has_come_to_rest(const Scheduler *scheduler) {
    return seating_is_empty(&scheduler->seating) && scheduler->unstored == 0 &&
           !scheduler->pause.is_set && !scheduler->awaits_round &&
           (scheduler->is_stopping || format_is_finished(&scheduler->event->facts));
}

static void proceed(void *context) {
    Scheduler *scheduler = context;
    if (scheduler->holds)
        return;
    if (!scheduler->is_stopping && !scheduler->pause.is_set)
        fill_tables(scheduler);
    if (scheduler->has_ended || !has_come_to_rest(scheduler))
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
    const Event *event = scheduler->event;
    error_prefix(&cause,
                 "round %d cannot be paired by %s: ", tournament_last_round(&event->facts) + 1,
                 event->config->pairing_program[0]);
    halt(scheduler, &cause);
}

static void ask_for_round(Scheduler *scheduler) {
    Error error;
    if (scheduler->is_stopping || scheduler->awaits_round ||
        !format_is_due(&scheduler->event->facts))
        return;
    scheduler->awaits_round = scheduler->ports.ask_for_round(scheduler->ports.context, &error);
    if (!scheduler->awaits_round)
        blame_pairing_program(scheduler, error);
}

static void pair_matches(Scheduler *scheduler) {
    Tournament *facts = &scheduler->event->facts;
    int known = facts->match_count;
    Error error;
    if (scheduler->holds || !scheduler->has_started)
        return;
    if (facts->rules.format == FORMAT_SWISS && scheduler->event->config->pairing_program)
        ask_for_round(scheduler);
    else if (!format_pair(facts, &error))
        halt(scheduler, &error);
    if (facts->match_count > known)
        scheduler->ports.store_matches(scheduler->ports.context, facts->matches + known,
                                       facts->match_count - known);
}

void scheduler_take_round(Scheduler *scheduler, const Numbers *pairs, const Error *failure) {
    Tournament *facts = &scheduler->event->facts;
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
    scheduler->has_started = true;
    scheduler->is_stopping = scheduler->has_ended = false;
    scheduler->pauses = 0;
    scheduler->failure.kind = ERROR_NONE;
    pair_matches(scheduler);
    proceed(scheduler);
}

void scheduler_stop(Scheduler *scheduler, bool drop_games) {
    halt(scheduler, NULL);
    for (int table = 0; drop_games && table < scheduler->seating.count; table++)
        if (scheduler->seating.tables[table].is_busy)
            scheduler->ports.drop(scheduler->ports.context, table);
    proceed(scheduler);
}

void scheduler_expect_shutdown(Scheduler *scheduler) {
    scheduler->is_shutdown = true;
}

void scheduler_abort(Scheduler *scheduler, const Error *failure) {
    halt(scheduler, failure);
    scheduler_stop(scheduler, true);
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
    scheduler->ports.notice(scheduler->ports.context, words_english(&error.sentence).text);
    alarm_set_after(&scheduler->pause, wait_ms);
}

bool scheduler_has_cancelled(const Scheduler *scheduler, int table) {
    return scheduler->seating.tables[table].is_cancelled;
}

/* The signal that stops the daemon often reaches its engines too, and nothing tells such a death
 * from a crash of their own. One that catches the signal may instead stall or babble as it goes. */
bool scheduler_would_count(const Scheduler *scheduler, const TableReport *report) {
    Reason reason = report->record.reason;
    if (report->fate != GAME_FINISHED || scheduler->event->series.verdict ||
        scheduler_has_cancelled(scheduler, report->table))
        return false;
    if (reason == REASON_TIME || reason == REASON_ILLEGAL_MOVE)
        return !scheduler->is_shutdown;
    return reason != REASON_CRASH || !scheduler->is_stopping;
}

static void handle_report(Scheduler *scheduler, TableReport *report) {
    GameRecord *record = &report->record;
    if (scheduler_would_count(scheduler, report)) {
        scheduler->pauses = 0;
        scheduler->unstored++;
        scheduler->ports.store_game(scheduler->ports.context, mem_copy(record, sizeof *record));
    } else {
        if (!scheduler_has_cancelled(scheduler, report->table))
            game_queue_give_back(&scheduler->event->agenda, record->match, record->game);
        game_record_free(record);
    }
    seating_clear(&scheduler->seating, report->table);
    if (report->hindrance)
        pause_for(scheduler, words_english(&report->hindrance->sentence).text);
    free(report->hindrance);
    free(report);
}

void scheduler_take_report(Scheduler *scheduler, TableReport *report) {
    if (scheduler->holds) {
        scheduler->deferred =
            mem_append(scheduler->deferred, scheduler->deferred_count, sizeof(TableReport *));
        scheduler->deferred[scheduler->deferred_count++] = report;
        return;
    }
    handle_report(scheduler, report);
    proceed(scheduler);
}

/* Whoever has not come for one game would keep the round waiting for each of the others too. */
static void default_absent(Scheduler *scheduler, Match *match, const GameRecord *record) {
    if (record->reason != REASON_ABSENT || match_is_over(match) || scheduler->holds)
        return;
    int black_side = match_side_at(record->game, record->black);
    if (record->result != RESULT_BLACK_WINS)
        match_default(match, black_side);
    if (record->result != RESULT_WHITE_WINS)
        match_default(match, 1 - black_side);
    scheduler->ports.store_matches(scheduler->ports.context, match, 1);
}

void scheduler_game_stored(Scheduler *scheduler, const GameRecord *record, const Error *failure) {
    Event *event = scheduler->event;
    scheduler->unstored--;
    if (failure) {
        scheduler_abort(scheduler, failure);
        return;
    }
    Match *match = &event->facts.matches[record->match - 1];
    score_add(&match->score, record->result, match_side_at(record->game, record->black));
    game_queue_settle(&event->agenda, record->match);
    if (testing_count_game(event, record)) {
        scheduler_stop(scheduler, true);
        return;
    }
    default_absent(scheduler, match, record);
    if (match_is_over(match))
        pair_matches(scheduler);
    proceed(scheduler);
}

void scheduler_hold(Scheduler *scheduler) {
    scheduler->holds++;
}

static bool keep_game(Event *event, const TableUse *use, bool is_unready) {
    if (is_unready && game_queue_has_gap_before(&event->agenda, use->match, use->game))
        return false;
    return game_queue_take_again(&event->agenda, &event->facts, use->match, use->game,
                                 use->entries);
}

static void cancel_unwanted(Scheduler *scheduler, const Numbers *unready) {
    for (int table = 0; table < scheduler->seating.count; table++) {
        TableUse *use = &scheduler->seating.tables[table];
        if (!use->is_busy || use->is_cancelled ||
            keep_game(scheduler->event, use, numbers_contain(unready, table)))
            continue;
        use->is_cancelled = true;
        scheduler->ports.drop(scheduler->ports.context, table);
    }
}

void scheduler_release(Scheduler *scheduler, bool has_new_facts, const Numbers *unready) {
    if (has_new_facts) {
        cancel_unwanted(scheduler, unready);
        scheduler->has_ended = false;
    }
    if (--scheduler->holds > 0)
        return;
    for (int i = 0; i < scheduler->deferred_count; i++)
        handle_report(scheduler, scheduler->deferred[i]);
    scheduler->deferred_count = 0;
    pair_matches(scheduler);
    proceed(scheduler);
}

Scheduler *scheduler_new(Event *event, Timeline *timeline, SchedulerPorts ports) {
    Scheduler *scheduler = mem_new(1, sizeof *scheduler);
    scheduler->event = event;
    scheduler->ports = ports;
    scheduler->has_started = event->facts.match_count > 0;
    scheduler->is_stopping = true;
    scheduler->pause = alarm_new(timeline, proceed, scheduler);
    scheduler->seating = seating_new(event->config->concurrency);
    return scheduler;
}

void scheduler_free(Scheduler *scheduler) {
    seating_free(&scheduler->seating);
    free(scheduler->deferred);
    free(scheduler);
}
