#include "simulation.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "audit.h"
#include "census.h"
#include "disk.h"
#include "play/table/table.h"
#include "terms.h"
#include "unit.h"

enum { MAX_TABLES = 6, MAX_PLAYERS = 6, TROUBLED_RUNS = 8, MAX_STEPS = 5000000 };

typedef struct Run Run;

/* Stands in for a station. */
typedef struct {
    Run *run;
    Table *table;
    bool is_busy, may_drop;
    Assignment assignment;
    Scene scene;
    Micros inbox;
} Booth;

/* One life of the daemon. */
struct Run {
    World *world;
    Ledger *ledger;
    Habits habits;
    Event *event;
    Engine engines[MAX_PLAYERS];
    Scheduler *scheduler;
    Disk disk;
    Booth booths[MAX_TABLES];
    Micros inbox;
    int stops;
    bool is_shutdown, was_hindered, has_ended;
};

static Player *hire(void *context, const Assignment *assignment, Seat seat) {
    return puppet_new(&((Booth *)context)->scene, seat, assignment->engines[seat]->settings);
}

static bool has_crash(const Scene *scene) {
    return scene->faults[SEAT_OPENER] == REASON_CRASH || scene->faults[SEAT_SECOND] == REASON_CRASH;
}

static void take_report(void *recipient, void *content) {
    Booth *booth = recipient;
    Run *run = booth->run;
    TableReport *report = content;
    Scene scene = booth->scene;
    audit_report(&scene, report);
    ledger_check_opening(run->ledger, &report->record, scene.opening);
    assert_true(report->fate != GAME_DROPPED || booth->may_drop);
    run->was_hindered |= scene.was_hindered;
    bool must_not_count = report->fate != GAME_FINISHED || scene.was_cut;
    bool may_be_ending = run->stops || run->disk.has_failed || run->was_hindered;
    int sent = run->disk.games_sent;
    booth->is_busy = false;
    scheduler_take_report(run->scheduler, report);
    bool was_counted = run->disk.games_sent > sent;
    if (must_not_count)
        assert_false(was_counted);
    else
        assert_true(was_counted || (may_be_ending && has_crash(&scene)) ||
                    (run->is_shutdown && (scene.faults[SEAT_OPENER] || scene.faults[SEAT_SECOND])));
}

static void post_report(void *context, TableReport *report) {
    Booth *booth = context;
    world_post(booth->run->world, &booth->run->inbox, (Message){take_report, booth, report});
}

static void play_game(void *recipient, void *content) {
    table_play(((Booth *)recipient)->table, content);
}

static void assign(void *context, int table, const Assignment *assignment) {
    Run *run = context;
    const GameRecord *record = &assignment->record;
    assert_in_range(table, 0, run->event->config->concurrency - 1);
    assert_false(run->booths[table].is_busy || run->stops || run->has_ended);
    for (const Booth *other = run->booths; other < run->booths + MAX_TABLES; other++)
        assert_false(other->is_busy && other->assignment.record.match == record->match &&
                     other->assignment.record.game == record->game);
    Booth *booth = &run->booths[table];
    booth->is_busy = true;
    booth->assignment = *assignment;
    booth->scene = (Scene){
        .world = run->world,
        .habits = &run->habits,
        .lot = random_for(run->event->config->rules.seed, record->match, record->game, "moves")};
    world_post(run->world, &booth->inbox, (Message){play_game, booth, &booth->assignment});
}

static void drop_game(void *recipient, void *content) {
    (void)content;
    Booth *booth = recipient;
    booth->may_drop = true;
    table_drop(booth->table);
}

static void drop(void *context, int table) {
    Run *run = context;
    Booth *booth = &run->booths[table];
    assert_true(run->stops > 1 || run->disk.has_failed);
    world_post(run->world, &booth->inbox, (Message){drop_game, booth, NULL});
}

static Engine *engine_of(void *context, int entry) {
    return &((Run *)context)->engines[entry];
}

static void pair(void *context) {
    Run *run = context;
    Tournament paired = tournament_copy(&run->event->facts);
    Error error;
    assert_true(format_pair(&paired, &error));
    disk_store_matches(&run->disk, paired);
}

static void store_game(void *context, GameRecord *record) {
    disk_store_game(&((Run *)context)->disk, record);
}

static void notice(void *context, const Sentence *sentence) {
    assert_true(((Run *)context)->was_hindered && sentence->length);
}

static void ended(void *context, const Error *failure) {
    Run *run = context;
    assert_false(run->has_ended);
    run->has_ended = true;
    assert_int_equal(run->disk.games_answered, run->disk.games_sent);
    for (int table = 0; table < MAX_TABLES; table++)
        assert_false(run->booths[table].is_busy);
    if (failure)
        assert_true(run->disk.has_failed || run->was_hindered);
    else
        assert_true(run->disk.games_announced == run->disk.games_sent &&
                    (run->stops || format_is_finished(&run->event->facts)));
}

static Micros any_time(World *world) {
    return world_between(world, 0, 1 << world_between(world, 12, 21));
}

static void stop(void *recipient, void *content) {
    (void)content;
    Run *run = recipient;
    scheduler_stop(run->scheduler, ++run->stops > 1, NULL);
    if (run->stops == 1 && world_chance(run->world, 500))
        world_after(run->world, any_time(run->world) / 8, (Message){stop, run, NULL});
}

static void hear_shutdown(void *recipient, void *content) {
    Run *run = recipient;
    run->is_shutdown = world_chance(run->world, 500); /* SIGTERM, or another signal */
    if (run->is_shutdown)
        scheduler_expect_shutdown(run->scheduler);
    stop(run, content);
}

static void shut_down(void *recipient, void *content) {
    (void)content;
    Run *run = recipient;
    for (int table = 0; table < MAX_TABLES; table++)
        scene_signal(&run->booths[table].scene);
    world_after(run->world, world_between(run->world, 0, 50000),
                (Message){hear_shutdown, run, NULL});
}

/* Nothing more becomes durable. The rest of the run only gives its memory back. */
static void cut_power(void *recipient, void *content) {
    (void)content;
    Run *run = recipient;
    census[SEEN_KILL] += !run->has_ended;
    run->disk.has_failed = true;
    if (run->has_ended)
        return;
    Error killed;
    error_set(&killed, ERROR_SYSTEM, "as-written", ARG_TEXT("text", "killed"));
    scheduler_stop(run->scheduler, true, &killed);
}

static void plan_troubles(Run *run) {
    static void (*const troubles[])(void *, void *) = {stop, shut_down, cut_power};
    run->disk.failure_rate = world_rate(run->world, 150);
    for (int i = 0; i < COUNT_OF(troubles); i++)
        if (world_chance(run->world, 300))
            world_after(run->world, any_time(run->world), (Message){troubles[i], run, NULL});
}

static void open_run(Run *run, uint64_t seed) {
    World *world = run->world;
    run->habits = habits_draw(world);
    run->event = ledger_load(run->ledger, terms_draw(seed, world_between(world, 1, MAX_TABLES)));
    for (int i = 0; i < run->event->facts.entry_count; i++)
        run->engines[i].settings = &run->event->entrants[i].config->engine;
    SchedulerPorts ports = {run, engine_of, NULL, assign, drop, store_game, pair, notice, ended};
    run->scheduler = scheduler_new(run->event, &world->timeline, ports);
    run->disk = (Disk){
        .world = world, .ledger = run->ledger, .event = run->event, .scheduler = run->scheduler};
    for (int table = 0; table < MAX_TABLES; table++) {
        Booth *booth = &run->booths[table];
        booth->run = run;
        booth->table = table_new(table, &world->timeline, (TablePorts){booth, hire, post_report});
    }
}

static void close_run(Run *run) {
    for (int table = 0; table < MAX_TABLES; table++)
        table_free(run->booths[table].table);
    scheduler_free(run->scheduler);
    event_release(run->event);
}

static void check_step(const Run *run, int inherited_games) {
    const Tournament *facts = &run->event->facts;
    int counted = 0;
    for (int i = 0; i < facts->match_count; i++)
        counted += score_games(&facts->matches[i].score);
    assert_int_equal(counted, inherited_games + run->disk.games_announced);
    assert_true(counted <= run->ledger->game_count);
    for (int table = 0; table < MAX_TABLES; table++)
        scene_check_clocks(&run->booths[table].scene);
}

/* True if it finished the tournament. */
static bool play_run(Run *run) {
    int inherited_games = run->ledger->game_count;
    scheduler_start(run->scheduler);
    for (int steps = 0; world_step(run->world); steps++) {
        assert_true(steps < MAX_STEPS);
        check_step(run, inherited_games);
    }
    assert_true(run->has_ended);
    if (run->disk.has_failed)
        return false;
    ledger_check_facts(run->ledger, &run->event->facts);
    return format_is_finished(&run->event->facts);
}

void simulation_play(uint64_t seed) {
    static World world;
    world_init(&world, seed);
    Ledger ledger = {0};
    bool is_finished = false;
    for (int runs = 0; !is_finished; runs++) {
        assert_true(runs <= TROUBLED_RUNS);
        census[SEEN_RESTART] += runs > 0;
        Run run = {.world = &world, .ledger = &ledger};
        open_run(&run, seed);
        if (runs < TROUBLED_RUNS)
            plan_troubles(&run);
        else
            run.habits.hindrance = 0;
        is_finished = play_run(&run);
        close_run(&run);
    }
    ledger_check_complete(&ledger);
    ledger_free(&ledger);
}
