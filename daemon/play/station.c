#include "play/station.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/cores.h"
#include "base/now.h"
#include "engine/player.h"
#include "play/table.h"

struct Station {
    Loop *main;
    Letter reply;
    cpu_set_t cores;
    Bench bench;
    Table *table;
};

static Player *hire(void *context, const Assignment *assignment, Seat seat) {
    Station *station = context;
    return engine_player_new(assignment->contestants[seat]->engine, &station->bench);
}

static void send_report(void *context, TableReport *report) {
    Station *station = context;
    report->record.finished_at = now_date();
    loop_post(station->main, (Letter){station->reply.deliver, station->reply.recipient, report});
}

/* Tables that share a loop share their cores too. */
static void pin_loop(void *recipient, void *content) {
    (void)content;
    const Station *station = recipient;
    sched_setaffinity(0, sizeof station->cores, &station->cores);
}

Station *station_open(const Hall *hall, int table, const Config *config, Letter reply) {
    Station *station = mem_new(1, sizeof *station);
    Loop *loop = hall_table_loop(hall, table);
    *station = (Station){
        .main = hall_main_loop(hall),
        .reply = reply,
        .bench = {.loop = loop},
        .table = table_new(table, loop_timeline(loop), (TablePorts){station, hire, send_report}),
    };
    if (config->pin) {
        station->cores = cores_share(table, config->concurrency);
        station->bench.cores = &station->cores;
        loop_post(loop, (Letter){pin_loop, station, NULL});
    }
    return station;
}

static void play(void *recipient, void *content) {
    Assignment *assignment = content;
    assignment->record.started_at = now_date();
    table_play(((Station *)recipient)->table, assignment);
    free(assignment);
}

void station_play(Station *station, const Assignment *assignment) {
    loop_post(station->bench.loop,
              (Letter){play, station, mem_copy(assignment, sizeof *assignment)});
}

static void drop(void *recipient, void *content) {
    (void)content;
    table_drop(((Station *)recipient)->table);
}

void station_drop(Station *station) {
    loop_post(station->bench.loop, (Letter){drop, station, NULL});
}

static void dismantle(void *recipient, void *content) {
    (void)content;
    Station *station = recipient;
    bench_clear(&station->bench);
    table_free(station->table);
    free(station);
}

void station_close(Station *station) {
    loop_post(station->bench.loop, (Letter){dismantle, station, NULL});
}
