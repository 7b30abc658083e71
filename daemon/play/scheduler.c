#include "play/scheduler.h"

#include <stdlib.h>

#include "arbiter/notation/book_draw.h"
#include "arbiter/support/memory.h"

enum {
    MAX_UNSTORED_GAMES = 1024, /* past this the tables wait for the disk, between games */
    MAX_PAUSES = 3,            /* in a row, before a fault of the machine stops the run */
    FIRST_PAUSE_MS = 1000,
};

typedef struct {
    bool is_for_engines;
    bool is_busy;
    bool is_cancelled; /* its game is no longer wanted, whatever becomes of it */
    int match, game;
    int entries[SEATS];
    const Engine *engines[SEATS]; /* only to be compared */
} TableUse;

struct Scheduler {
    Event *event;
    SchedulerPorts ports;
    int table_count, busy_tables, busy_engine_tables;
    TableUse *tables;
    int unstored;
    bool has_started, is_stopping, is_shutdown, has_ended, is_held, is_pairing;
    bool cannot_pair; /* until it is started or edited again */
    int pauses;
    Alarm pause;
    Error failure;
};

static BookOpening opening_from_book(const Event *event, const Match *match, int game) {
    const Config *config = event->config;
    if (!event->with_book)
        return (BookOpening){0};
    const Book *book = &event->with_book->book;
    BookPlan plan = {config->book_order, config->book_symmetries, event->facts.rules.seed,
                     .changes_each_game = !config->book_repeat};
    return event->facts.rules.in_sequence
               ? book_draw_in_sequence(book, plan, match_game_in_sequence(match, game))
               : book_draw(book, plan, event->ladder ? match->number : match->round, game);
}

/* The opener has Black, so after a line of odd length it is the other who moves first. */
static bool changes_seats(const Config *config, BookOpening opening) {
    return config->first_move == FIRST_MOVE_AFTER_BOOK && opening.line && opening.line->count % 2;
}

/* An increment before each move is one after each move, and one more at the start. */
static TimeControl clock_of(const Config *config, const PlayerConfig *player) {
    TimeControl time = player->time;
    time.game_time += config->increment_first ? time.increment : 0;
    return time;
}

static Engine *engine_of(const Scheduler *scheduler, int entry) {
    return scheduler->event->facts.entries[entry].is_engine
               ? scheduler->ports.engine(scheduler->ports.context, entry)
               : NULL;
}

static Assignment assignment_of(const Scheduler *scheduler, const Match *match, int game) {
    const Event *event = scheduler->event;
    Assignment assignment = {
        .record = {.tournament = event->id,
                   .round = match->round,
                   .match = match->number,
                   .game = game,
                   .rules = event->config->game},
        .adjudication = event->config->adjudication,
        .from_book = opening_from_book(event, match, game),
        .lot = random_for(event->facts.rules.seed, match->number, (game + 1) / 2, "opening"),
    };
    bool is_changed = changes_seats(event->config, assignment.from_book);
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++) {
        int entry = match->entries[match_side_at(game, is_changed ? seat_opposite(seat) : seat)];
        assignment.record.entries[seat] = entry;
        assignment.engines[seat] = engine_of(scheduler, entry);
        if (event->entrants[entry].config)
            assignment.record.rules.time[seat] =
                clock_of(event->config, event->entrants[entry].config);
    }
    return assignment;
}

/* If the next match has a game waiting for every table, this table will get one of them. */
static void guess_next_engines(const Scheduler *scheduler, Assignment *assignment) {
    Event *event = scheduler->event;
    const Match *next = game_queue_peek(event->queue, &event->facts, true);
    if (assignment_has_people(assignment) || !next ||
        game_queue_games_waiting(event->queue, next) < event->config->concurrency)
        return;
    Engine *first = engine_of(scheduler, next->entries[0]),
           *second = engine_of(scheduler, next->entries[1]);
    if (first && second) {
        assignment->likely_next[0] = first;
        assignment->likely_next[1] = second;
    }
}

static int take_table(Scheduler *scheduler, const Assignment *assignment) {
    const GameRecord *record = &assignment->record;
    bool has_engines = assignment_has_engines(assignment);
    int table = 0;
    while (table < scheduler->table_count &&
           (scheduler->tables[table].is_busy ||
            scheduler->tables[table].is_for_engines != has_engines))
        table++;
    if (table == scheduler->table_count)
        scheduler->tables =
            mem_append(scheduler->tables, scheduler->table_count++, sizeof(TableUse));
    scheduler->tables[table] =
        (TableUse){.is_for_engines = has_engines,
                   .is_busy = true,
                   .match = record->match,
                   .game = record->game,
                   .entries = {record->entries[SEAT_OPENER], record->entries[SEAT_SECOND]},
                   .engines = {assignment->engines[SEAT_OPENER], assignment->engines[SEAT_SECOND]}};
    scheduler->busy_tables++;
    scheduler->busy_engine_tables += has_engines;
    return table;
}

static void fill_tables(Scheduler *scheduler) {
    Event *event = scheduler->event;
    while (scheduler->unstored < MAX_UNSTORED_GAMES && !event_lacks_book(event)) {
        bool engines_may_play = scheduler->busy_engine_tables < event->config->concurrency;
        const Match *match = game_queue_peek(event->queue, &event->facts, engines_may_play);
        if (!match)
            return;
        int game = game_queue_take(event->queue, &event->facts, match->number);
        Assignment assignment = assignment_of(scheduler, match, game);
        guess_next_engines(scheduler, &assignment);
        scheduler->ports.assign(scheduler->ports.context, take_table(scheduler, &assignment),
                                &assignment);
    }
}

static bool has_free_table(const Scheduler *scheduler) {
    const Event *event = scheduler->event;
    return !scheduler->is_stopping && !scheduler->pause.is_set &&
           scheduler->busy_engine_tables < event->config->concurrency &&
           !game_queue_peek(event->queue, &event->facts, true);
}

/* A halted tournament is paired too, so that its organiser sees the next round; but an outside
 * program is run only for one that plays, and a ladder is paired only for a free table. */
static void pair_if_due(Scheduler *scheduler) {
    const Event *event = scheduler->event;
    if (!scheduler->has_started || scheduler->is_pairing || scheduler->cannot_pair ||
        (event->ladder && !has_free_table(scheduler)) || !event_is_due(event) ||
        (scheduler->is_stopping && event->config->pairing_program))
        return;
    scheduler->is_pairing = true;
    scheduler->ports.pair(scheduler->ports.context);
}

bool scheduler_is_idle(const Scheduler *scheduler) {
    return !scheduler->busy_tables && !scheduler->unstored && !scheduler->is_pairing;
}

/* An idle scheduler may also be waiting for a result from a real board, or for the organiser. */
static bool has_come_to_rest(const Scheduler *scheduler) {
    return scheduler_is_idle(scheduler) && !scheduler->pause.is_set &&
           (scheduler->is_stopping || event_is_finished(scheduler->event));
}

static void proceed(void *context) {
    Scheduler *scheduler = context;
    if (scheduler->is_held)
        return;
    pair_if_due(scheduler);
    if (!scheduler->is_stopping && !scheduler->pause.is_set)
        fill_tables(scheduler);
    if (scheduler->event->ladder)
        pair_if_due(scheduler);
    bool had_ended = scheduler->has_ended;
    scheduler->has_ended = has_come_to_rest(scheduler);
    if (scheduler->has_ended && !had_ended)
        scheduler->ports.ended(scheduler->ports.context,
                               scheduler->failure.kind ? &scheduler->failure : NULL);
}

void scheduler_proceed(Scheduler *scheduler) {
    proceed(scheduler);
}

bool scheduler_has_ended(const Scheduler *scheduler) {
    return scheduler->has_ended;
}

static void halt(Scheduler *scheduler, const Error *failure) {
    scheduler->is_stopping = true;
    alarm_cancel(&scheduler->pause);
    if (failure && !scheduler->failure.kind) {
        scheduler->failure = *failure;
        scheduler->has_ended = false;
    }
}

void scheduler_paired(Scheduler *scheduler, const Error *failure) {
    scheduler->is_pairing = false;
    scheduler->cannot_pair = failure != NULL;
    if (failure)
        halt(scheduler, failure);
    proceed(scheduler);
}

void scheduler_allow(Scheduler *scheduler) {
    scheduler->has_started = true;
    scheduler->is_stopping = false;
}

void scheduler_start(Scheduler *scheduler) {
    scheduler_allow(scheduler);
    scheduler->has_ended = scheduler->cannot_pair = false;
    scheduler->pauses = 0;
    scheduler->failure.kind = ERROR_NONE;
    proceed(scheduler);
}

void scheduler_stop(Scheduler *scheduler, bool drop_games, const Error *failure) {
    halt(scheduler, failure);
    for (int table = 0; drop_games && table < scheduler->table_count; table++)
        if (scheduler->tables[table].is_busy)
            scheduler->ports.drop(scheduler->ports.context, table);
    proceed(scheduler);
}

void scheduler_expect_shutdown(Scheduler *scheduler) {
    scheduler->is_shutdown = true;
}

/* The machine may recover, so wait and try again, longer each time. */
static void pause_for(Scheduler *scheduler, const Error *hindrance) {
    if (scheduler->is_stopping || scheduler->pause.is_set)
        return;
    Error error;
    if (scheduler->pauses == MAX_PAUSES) {
        error_set(&error, ERROR_SYSTEM, "game-not-scored",
                  ARG_SENTENCE("cause", &hindrance->sentence));
        halt(scheduler, &error);
        return;
    }
    int wait_ms = FIRST_PAUSE_MS << scheduler->pauses++;
    sentence_set(&error.sentence, "play-pauses", ARG_SENTENCE("cause", &hindrance->sentence),
                 ARG_NUMBER("seconds", wait_ms / 1000.0));
    scheduler->ports.notice(scheduler->ports.context, &error.sentence);
    alarm_set_after(&scheduler->pause, wait_ms);
}

bool scheduler_has_cancelled(const Scheduler *scheduler, int table) {
    return scheduler->tables[table].is_cancelled;
}

/* The signal that stops the daemon often reaches its engines too, and nothing tells such a death
 * from a crash of their own. One that catches the signal may instead stall or babble as it goes. */
bool scheduler_would_count(const Scheduler *scheduler, const TableReport *report) {
    Reason reason = report->record.reason;
    if (report->ending != GAME_FINISHED || series_has_ended(&scheduler->event->series) ||
        scheduler_has_cancelled(scheduler, report->table))
        return false;
    if (reason == REASON_TIME || reason == REASON_ILLEGAL_MOVE)
        return !scheduler->is_shutdown;
    return reason != REASON_CRASH || !scheduler->is_stopping;
}

void scheduler_take_report(Scheduler *scheduler, TableReport *report) {
    Event *event = scheduler->event;
    TableUse *use = &scheduler->tables[report->table];
    if (scheduler_would_count(scheduler, report)) {
        scheduler->pauses = 0;
        scheduler->unstored++;
        scheduler->ports.store_game(scheduler->ports.context,
                                    mem_copy(&report->record, sizeof report->record));
    } else {
        if (!use->is_cancelled)
            game_queue_give_back(event->queue, &event->facts, use->match, use->game);
        game_record_free(&report->record);
    }
    use->is_busy = use->is_cancelled = false;
    scheduler->busy_tables--;
    scheduler->busy_engine_tables -= use->is_for_engines;
    if (report->ending == GAME_HINDERED)
        pause_for(scheduler, report->hindrance);
    if (report->ending == GAME_ENGINE_MISSING)
        scheduler->ports.lose_engine(scheduler->ports.context, use->engines[report->hindered_seat],
                                     use->entries[report->hindered_seat], report->hindrance);
    free(report->hindrance);
    free(report);
    proceed(scheduler);
}

void scheduler_game_stored(Scheduler *scheduler, const GameRecord *record,
                           const ChangedMatch *recounted, const Error *failure) {
    Event *event = scheduler->event;
    scheduler->unstored--;
    if (!failure)
        event_count_game(event, record, recounted);
    if (failure || series_has_ended(&event->series))
        scheduler_stop(scheduler, true, failure);
    else
        proceed(scheduler);
}

void scheduler_hold(Scheduler *scheduler) {
    scheduler->is_held = true;
}

static bool keep_game(Event *event, const TableUse *use, bool is_unready) {
    bool is_under_way = game_queue_is_under_way(event->queue, use->match, use->game);
    if (is_unready && !is_under_way &&
        game_queue_has_gap_before(event->queue, use->match, use->game))
        return false;
    return is_under_way ||
           game_queue_take_again(event->queue, &event->facts, use->match, use->game, use->entries);
}

/* Only a new event makes games void, and that has none under way. */
void scheduler_review_tables(Scheduler *scheduler, const Numbers *unready, const Numbers *voided) {
    scheduler->cannot_pair = false;
    for (int table = 0, next = 0; table < scheduler->table_count; table++) {
        TableUse *use = &scheduler->tables[table];
        bool is_unready = next < unready->count && unready->items[next] == table;
        next += is_unready;
        if (!use->is_busy || use->is_cancelled ||
            (!numbers_contain(voided, table) && keep_game(scheduler->event, use, is_unready)))
            continue;
        use->is_cancelled = true;
        scheduler->ports.drop(scheduler->ports.context, table);
    }
}

void scheduler_release(Scheduler *scheduler) {
    scheduler->is_held = false;
    proceed(scheduler);
}

Scheduler *scheduler_new(Event *event, Timeline *timeline, SchedulerPorts ports) {
    Scheduler *scheduler = mem_new(1, sizeof *scheduler);
    scheduler->event = event;
    scheduler->ports = ports;
    scheduler->has_started = event->facts.match_count > 0;
    scheduler->is_stopping = scheduler->has_ended = true;
    scheduler->pause = alarm_new(timeline, proceed, scheduler);
    return scheduler;
}

void scheduler_free(Scheduler *scheduler) {
    free(scheduler->tables);
    free(scheduler);
}
