#include "play/table/table_host.h"

#include <stdlib.h>

#include "arbiter/notation/actions.h"
#include "arbiter/support/memory.h"
#include "base/cores.h"
#include "base/now.h"
#include "engine/player.h"
#include "play/table/table.h"
#include "player/person.h"

enum { ENGINE_SNAPSHOT_MS = 100 };

struct TableHost {
    Loop *main;
    TableHostListener listener;
    cpu_set_t cores;
    IdleEngines idle;
    Person people[SEATS];
    bool has_people;
    Alarm next_snapshot;
    Table *table;
};

static void tell(const TableHost *host, void (*deliver)(void *, void *), void *content) {
    loop_post(host->main, (Message){deliver, host->listener.recipient, content});
}

static Player *hire(void *context, const Assignment *assignment, Seat seat) {
    TableHost *host = context;
    if (!assignment->engines[seat])
        return person_hire(&host->people[seat]);
    return engine_player_new(assignment->engines[seat], &host->idle, host->has_people);
}

static void send_report(void *context, TableReport *report) {
    TableHost *host = context;
    alarm_cancel(&host->next_snapshot);
    report->record.finished_at = now_date();
    tell(host, host->listener.report, report);
}

static void send_snapshot(void *context) {
    TableHost *host = context;
    const Game *game = table_game(host->table);
    Millis running = table_clock_reading(host->table);
    Buffer actions = {0};
    actions_pack(game, &actions);
    Snapshot snapshot = {buffer_take(&actions), game->black, game_is_over(game),
                         running < 0 ? 0 : now_monotonic() - running * MICROS_PER_MILLI};
    tell(host, host->listener.snapshot, mem_copy(&snapshot, sizeof snapshot));
}

static void on_changed(void *context) {
    TableHost *host = context;
    if (host->has_people)
        send_snapshot(host);
    else if (host->listener.shows_engines && !host->next_snapshot.is_set)
        alarm_set_after(&host->next_snapshot, ENGINE_SNAPSHOT_MS);
}

/* Tables that share a loop share their cores too. */
static void pin_loop(void *recipient, void *content) {
    (void)content;
    const TableHost *host = recipient;
    loop_pin(host->idle.loop, &host->cores);
}

/* Pinned, engines that start ahead are kept to the cores that no table has. Unpinned they may run
 * anywhere, so there must be a core over for each. */
static void find_spare_cores(const Config *config, IdleEngines *idle) {
    int in_use = config->concurrency * (config->pin ? config->pin_cores : 1);
    int spare = cores_count() - in_use;
    idle->has_spare_cores = spare >= (config->pin ? 1 : SEATS * config->concurrency);
    idle->spare_cores = config->pin ? cores_range(in_use, spare) : cores_all();
}

TableHost *table_host_open(Threads *threads, int number, const Config *config, bool for_engines,
                           TableHostListener listener) {
    TableHost *host = mem_new(1, sizeof *host);
    Loop *loop = threads_table_loop(threads, number);
    *host = (TableHost){
        .main = threads_main_loop(threads),
        .listener = listener,
        .idle = {.loop = loop},
        .next_snapshot = alarm_new(loop_timeline(loop), send_snapshot, host),
        .table = table_new(number, loop_timeline(loop),
                           (TablePorts){host, hire, send_report, on_changed}),
    };
    find_spare_cores(config, &host->idle);
    if (config->pin && for_engines) {
        host->cores = cores_range(number * config->pin_cores, config->pin_cores);
        host->idle.cores = &host->cores;
        loop_post(loop, (Message){pin_loop, host, NULL});
    }
    return host;
}

static void post(TableHost *host, void (*deliver)(void *, void *), void *content) {
    loop_post(host->idle.loop, (Message){deliver, host, content});
}

static void play(void *recipient, void *content) {
    TableHost *host = recipient;
    Assignment *assignment = content;
    host->has_people = assignment_has_people(assignment);
    if (!assignment->record.started_at)
        assignment->record.started_at = now_date();
    table_play(host->table, assignment);
    for (int seat = 0; seat < SEATS; seat++)
        if (assignment->likely_next[seat])
            idle_engines_start_ahead(&host->idle, assignment->likely_next[seat],
                                     assignment->record.rules.size);
    assignment_free(assignment);
}

void table_host_play(TableHost *host, const Assignment *assignment) {
    post(host, play, assignment_copy(assignment));
}

static void act(void *recipient, void *content) {
    TableHost *host = recipient;
    Submission *submission = content;
    person_act(&host->people[submission->seat], &submission->request, &submission->refusal);
    submission->ended_game = game_is_over(table_game(host->table));
    tell(host, host->listener.answer, submission);
}

void table_host_act(TableHost *host, const Submission *submission) {
    post(host, act, mem_copy(submission, sizeof *submission));
}

static void note_stored(void *recipient, void *content) {
    (void)content;
    table_stored(((TableHost *)recipient)->table);
}

void table_host_stored(TableHost *host) {
    post(host, note_stored, NULL);
}

static void drop(void *recipient, void *content) {
    (void)content;
    table_drop(((TableHost *)recipient)->table);
}

void table_host_drop(TableHost *host) {
    post(host, drop, NULL);
}

static void dismantle(void *recipient, void *content) {
    (void)content;
    TableHost *host = recipient;
    idle_engines_clear(&host->idle);
    table_free(host->table);
    free(host);
}

void table_host_close(TableHost *host) {
    post(host, dismantle, NULL);
}
