#include "play/table_host.h"

#include <stdlib.h>

#include "arbiter/notation/actions.h"
#include "arbiter/support/memory.h"
#include "base/cores.h"
#include "base/now.h"
#include "engine/player.h"
#include "play/table.h"
#include "player/person.h"

enum { ENGINE_SNAPSHOT_MS = 100 };

struct TableHost {
    Loop *main;
    TableHostListener listener;
    cpu_set_t cores;
    IdleEngines bench;
    Person people[SEATS];
    bool has_people;
    Alarm next_snapshot;
    Table *table;
};

static void tell(const TableHost *station, void (*deliver)(void *, void *), void *content) {
    loop_post(station->main, (Message){deliver, station->listener.recipient, content});
}

static Player *hire(void *context, const Assignment *assignment, Seat seat) {
    TableHost *station = context;
    const Entrant *entrant = &assignment->entrants[seat];
    if (entrant_is_person(entrant))
        return person_hire(&station->people[seat]);
    return engine_player_new(entrant->engine, &station->bench, station->has_people);
}

static void send_report(void *context, TableReport *report) {
    TableHost *station = context;
    alarm_cancel(&station->next_snapshot);
    report->record.finished_at = now_date();
    tell(station, station->listener.report, report);
}

static void send_snapshot(void *context) {
    TableHost *station = context;
    const Game *game = table_game(station->table);
    Millis running = table_clock_reading(station->table);
    Buffer actions = {0};
    actions_pack(game, &actions);
    Snapshot snapshot = {buffer_take(&actions), game->black, game_is_over(game),
                         running < 0 ? 0 : now_monotonic() - running * MICROS_PER_MILLI};
    tell(station, station->listener.snapshot, mem_copy(&snapshot, sizeof snapshot));
}

static void on_changed(void *context) {
    TableHost *station = context;
    if (station->has_people)
        send_snapshot(station);
    else if (station->listener.shows_engines && !station->next_snapshot.is_set)
        alarm_set_after(&station->next_snapshot, ENGINE_SNAPSHOT_MS);
}

/* Tables that share a loop share their cores too. */
static void pin_loop(void *recipient, void *content) {
    (void)content;
    const TableHost *station = recipient;
    loop_pin(station->bench.loop, &station->cores);
}

/* Pinned, engines that start ahead are kept to the cores that no table has. Unpinned they may run
 * anywhere, so there must be a core over for each. */
static void find_spare_cores(const Config *config, IdleEngines *bench) {
    int in_use = config->concurrency * (config->pin ? config->pin_cores : 1);
    int spare = cores_count() - in_use;
    bench->has_spare_cores = spare >= (config->pin ? 1 : SEATS * config->concurrency);
    bench->spare_cores = config->pin ? cores_range(in_use, spare) : cores_all();
}

TableHost *table_host_open(const Threads *hall, int table, const Config *config,
                           TableHostListener listener) {
    TableHost *station = mem_new(1, sizeof *station);
    Loop *loop = threads_table_loop(hall, table);
    *station = (TableHost){
        .main = threads_main_loop(hall),
        .listener = listener,
        .bench = {.loop = loop},
        .next_snapshot = alarm_new(loop_timeline(loop), send_snapshot, station),
        .table = table_new(table, loop_timeline(loop),
                           (TablePorts){station, hire, send_report, on_changed}),
    };
    find_spare_cores(config, &station->bench);
    if (config->pin && table < config->concurrency) {
        station->cores = cores_range(table * config->pin_cores, config->pin_cores);
        station->bench.cores = &station->cores;
        loop_post(loop, (Message){pin_loop, station, NULL});
    }
    return station;
}

static void post(TableHost *station, void (*deliver)(void *, void *), void *content) {
    loop_post(station->bench.loop, (Message){deliver, station, content});
}

static void play(void *recipient, void *content) {
    TableHost *station = recipient;
    Assignment *assignment = content;
    station->has_people = assignment_has_people(assignment);
    if (!assignment->record.started_at)
        assignment->record.started_at = now_date();
    table_play(station->table, assignment);
    for (int seat = 0; seat < SEATS; seat++)
        if (assignment->likely_next[seat])
            idle_engines_start_ahead(&station->bench, assignment->likely_next[seat],
                                     assignment->record.rules.size);
    free(assignment->record.actions);
    free(assignment);
}

void table_host_play(TableHost *station, const Assignment *assignment) {
    post(station, play, mem_copy(assignment, sizeof *assignment));
}

static void act(void *recipient, void *content) {
    TableHost *station = recipient;
    Submission *submission = content;
    person_act(&station->people[submission->seat], &submission->request, &submission->refusal);
    submission->ended_game = game_is_over(table_game(station->table));
    tell(station, station->listener.answer, submission);
}

void table_host_act(TableHost *station, const Submission *submission) {
    post(station, act, mem_copy(submission, sizeof *submission));
}

static void note_stored(void *recipient, void *content) {
    (void)content;
    table_stored(((TableHost *)recipient)->table);
}

void table_host_stored(TableHost *station) {
    post(station, note_stored, NULL);
}

static void drop(void *recipient, void *content) {
    (void)content;
    table_drop(((TableHost *)recipient)->table);
}

void table_host_drop(TableHost *station) {
    post(station, drop, NULL);
}

static void dismantle(void *recipient, void *content) {
    (void)content;
    TableHost *station = recipient;
    idle_engines_clear(&station->bench);
    table_free(station->table);
    free(station);
}

void table_host_close(TableHost *station) {
    post(station, dismantle, NULL);
}
