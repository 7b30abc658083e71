#include "play/table/table_host.h"

#include <stdlib.h>

#include "arbiter/notation/actions.h"
#include "arbiter/support/memory.h"
#include "base/now.h"
#include "base/terminal.h"
#include "engine/player.h"
#include "play/table/table.h"
#include "player/person.h"

enum {
    ENGINE_SNAPSHOT_MS = 100,
    CLOCK_CHECK_MS = 500,
    SHOWN_CLOCK_ERROR = 500 * MICROS_PER_MILLI,
    OUTPUT_CHECK_MS = 20,
    BETWEEN_GAMES_MS = 2000, /* after this, engines that wait need one of the daemon's places */
};

/* The part that lives on the table's thread. A host that moves to other cores gets a new one. */
typedef struct {
    TableHost *host; /* only an address for messages */
    Threads *threads;
    TableHostListener listener;
    Table *table;
    cpu_set_t cores;
    IdleEngines idle;
    int idle_places; /* that it holds */
    Person people[SEATS];
    bool has_people;
    bool is_acting,
        owes_report;    /* an action is answered before the game that it ends is reported */
    Micros clock_shown; /* when the running clock started, as the main loop believes; or 0 */
    TableReport *report;
    Alarm next_snapshot, clock_check, output_check, idle_check;
} HostedTable;

struct TableHost {
    Threads *threads;
    int number;
    Config *config;
    bool for_engines;
    TableHostListener listener;
    CoreLease cores;
    TableThread *thread;
    HostedTable *hosted;
    Alarm heartbeat; /* people's time runs only while the main loop beats */
};

typedef struct {
    Assignment *assignment;
    cpu_set_t spare_cores;
} GameStart;

static void take_report(void *recipient, void *report);
static void take_clock(void *recipient, void *started);

/* On the table's thread. */

static void tell(const HostedTable *hosted, Message message) {
    loop_post(threads_main_loop(hosted->threads), message);
}

static Player *new_player(void *context, const Assignment *assignment, Seat seat) {
    HostedTable *hosted = context;
    if (!assignment->engines[seat])
        return person_init(&hosted->people[seat]);
    return engine_player_new(assignment->engines[seat], &hosted->idle, hosted->has_people);
}

static void limit_idle_engines(void *context) {
    HostedTable *hosted = context;
    int count = idle_engines_count(&hosted->idle);
    if (threads_take_idle_places(hosted->threads, count))
        hosted->idle_places = count;
    else
        idle_engines_clear(&hosted->idle);
}

static void end_idleness(HostedTable *hosted) {
    alarm_cancel(&hosted->idle_check);
    threads_return_idle_places(hosted->threads, hosted->idle_places);
    hosted->idle_places = 0;
}

/* Engines could otherwise outrun a program that reads their games' records. */
static void send_report(void *context) {
    HostedTable *hosted = context;
    if (hosted->is_acting) {
        hosted->owes_report = true;
        return;
    }
    if (!hosted->has_people && terminal_is_behind()) {
        alarm_set_after(&hosted->output_check, OUTPUT_CHECK_MS);
        return;
    }
    if (idle_engines_count(&hosted->idle))
        alarm_set_after(&hosted->idle_check, BETWEEN_GAMES_MS);
    tell(hosted, (Message){take_report, hosted->host, hosted->report});
}

static void on_report(void *context, TableReport *report) {
    HostedTable *hosted = context;
    alarm_cancel(&hosted->next_snapshot);
    alarm_cancel(&hosted->clock_check);
    report->record.finished_at = now_date();
    hosted->report = report;
    send_report(hosted);
}

static Micros clock_started(const HostedTable *hosted) {
    Millis running = table_clock_reading(hosted->table);
    return running < 0 ? 0 : now_monotonic() - running * MICROS_PER_MILLI;
}

static void send_snapshot(void *context) {
    HostedTable *hosted = context;
    const Game *game = table_game(hosted->table);
    Buffer actions = {0};
    actions_pack(game, &actions);
    hosted->clock_shown = clock_started(hosted);
    GameSnapshot snapshot = {buffer_take(&actions), game->black, game_is_over(game),
                             hosted->clock_shown};
    tell(hosted, (Message){hosted->listener.snapshot, hosted->listener.recipient,
                           mem_copy(&snapshot, sizeof snapshot)});
}

static void on_changed(void *context) {
    HostedTable *hosted = context;
    if (hosted->has_people)
        send_snapshot(hosted);
    else if (hosted->listener.shows_engines && !hosted->next_snapshot.is_set)
        alarm_set_after(&hosted->next_snapshot, ENGINE_SNAPSHOT_MS);
}

/* A page runs its clock on through a stall, and would show a player less time than he has. */
static void check_clock(void *context) {
    HostedTable *hosted = context;
    Micros started = clock_started(hosted);
    if (hosted->clock_shown && started - hosted->clock_shown > SHOWN_CLOCK_ERROR) {
        hosted->clock_shown = started;
        tell(hosted, (Message){take_clock, hosted->host, mem_copy(&started, sizeof started)});
    }
    alarm_set_after(&hosted->clock_check, CLOCK_CHECK_MS);
}

static void play(void *recipient, void *content) {
    HostedTable *hosted = recipient;
    GameStart *start = content;
    Assignment *assignment = start->assignment;
    end_idleness(hosted);
    hosted->has_people = assignment_has_people(assignment);
    if (hosted->has_people)
        alarm_set_after(&hosted->clock_check, CLOCK_CHECK_MS);
    if (!assignment->record.started_at)
        assignment->record.started_at = now_date();
    table_play(hosted->table, assignment);
    for (int seat = 0; seat < SEATS; seat++)
        if (assignment->likely_next[seat])
            idle_engines_start_ahead(&hosted->idle, assignment->likely_next[seat],
                                     assignment->record.rules.size, &start->spare_cores);
    assignment_free(assignment);
    free(start);
}

static void act(void *recipient, void *content) {
    HostedTable *hosted = recipient;
    SentAction *sent = content;
    hosted->is_acting = true;
    person_act(&hosted->people[sent->seat], &sent->action, &sent->refusal);
    hosted->is_acting = false;
    sent->ended_game = game_is_over(table_game(hosted->table));
    tell(hosted, (Message){hosted->listener.answer, hosted->listener.recipient, sent});
    if (hosted->owes_report)
        send_report(hosted);
    hosted->owes_report = false;
}

static void note_stored(void *recipient, void *content) {
    (void)content;
    HostedTable *hosted = recipient;
    table_stored(hosted->table);
    if (!hosted->clock_shown)
        hosted->clock_shown = clock_started(hosted);
}

static void drop(void *recipient, void *content) {
    (void)content;
    table_drop(((HostedTable *)recipient)->table);
}

static void free_table(void *recipient, void *content) {
    (void)content;
    HostedTable *hosted = recipient;
    end_idleness(hosted);
    idle_engines_clear(&hosted->idle);
    table_free(hosted->table);
    free(hosted);
}

/* On the main loop. */

static void post(const TableHost *host, void (*deliver)(void *, void *), void *content) {
    loop_post(table_thread_loop(host->thread), (Message){deliver, host->hosted, content});
}

static void set_up_table(TableHost *host) {
    host->thread = threads_lease(host->threads, host->for_engines ? &host->cores : NULL);
    Loop *loop = table_thread_loop(host->thread);
    Timeline *timeline = loop_timeline(loop);
    HostedTable *hosted = mem_new(1, sizeof *hosted);
    TablePorts ports = {hosted, new_player, on_report, on_changed,
                        table_thread_people_time(host->thread)};
    *hosted = (HostedTable){
        .host = host,
        .threads = host->threads,
        .listener = host->listener,
        .table = table_new(host->number, timeline, ports),
        .cores = host->cores.cores,
        .idle = {.loop = loop, .cores = host->cores.count ? &hosted->cores : NULL},
        .next_snapshot = alarm_new(timeline, send_snapshot, hosted),
        .clock_check = alarm_new(timeline, check_clock, hosted),
        .output_check = alarm_new(timeline, send_report, hosted),
        .idle_check = alarm_new(timeline, limit_idle_engines, hosted),
    };
    host->hosted = hosted;
}

static void take_down_table(const TableHost *host) {
    post(host, free_table, NULL);
    threads_return(host->thread, host->for_engines ? &host->cores : NULL);
}

static void keep_beating(void *context) {
    enum { A_DAY_MS = 24 * 3600 * 1000 };
    alarm_set_after(&((TableHost *)context)->heartbeat, A_DAY_MS);
}

static void take_report(void *recipient, void *report) {
    TableHost *host = recipient;
    alarm_cancel(&host->heartbeat);
    core_pool_end_game(threads_cores(host->threads), &host->cores);
    host->listener.report(host->listener.recipient, report);
}

static void take_clock(void *recipient, void *started) {
    const TableHost *host = recipient;
    if (host->listener.clock_corrected)
        host->listener.clock_corrected(host->listener.recipient, *(Micros *)started);
    free(started);
}

TableHost *table_host_open(Threads *threads, int number, const Config *config, bool for_engines,
                           TableHostListener listener) {
    TableHost *host = mem_new(1, sizeof *host);
    *host = (TableHost){
        .threads = threads,
        .number = number,
        .config = config_share(config),
        .for_engines = for_engines,
        .listener = listener,
        .cores = core_pool_lease(threads_cores(threads),
                                 for_engines && config->pin ? config->pin_cores : 0),
        .heartbeat = alarm_new(loop_timeline(threads_main_loop(threads)), keep_beating, host),
    };
    set_up_table(host);
    return host;
}

void table_host_play(TableHost *host, const Assignment *assignment) {
    CorePool *pool = threads_cores(host->threads);
    if (assignment_has_engines(assignment) && core_pool_begin_game(pool, &host->cores)) {
        take_down_table(host);
        set_up_table(host);
    }
    if (assignment_has_people(assignment))
        keep_beating(host);
    GameStart start = {assignment_copy(assignment),
                       core_pool_spare(pool, &host->cores, host->config->concurrency)};
    post(host, play, mem_copy(&start, sizeof start));
}

bool table_host_shares_cores(const TableHost *host, Sentence *note) {
    const CorePool *pool = threads_cores(host->threads);
    if (!core_pool_is_short(pool, &host->cores))
        return false;
    sentence_set(note, "cores-shared", ARG_NUMBER("count", CPU_COUNT(&pool->all)));
    return true;
}

void table_host_act(TableHost *host, const SentAction *sent) {
    post(host, act, mem_copy(sent, sizeof *sent));
}

void table_host_stored(TableHost *host) {
    post(host, note_stored, NULL);
}

void table_host_drop(TableHost *host) {
    post(host, drop, NULL);
}

void table_host_close(TableHost *host) {
    take_down_table(host);
    core_pool_return(threads_cores(host->threads), &host->cores);
    config_free(host->config);
    free(host);
}
