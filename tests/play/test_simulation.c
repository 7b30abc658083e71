/* Simulated tournaments of engines, through the real scheduler and tables. Each is run again and
 * again until it is finished. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/teams/team.h"
#include "counts.h"
#include "fakes/disk.h"
#include "fakes/engine.h"
#include "play/table/table.h"
#include "random/config.h"
#include "seeds.h"
#include "unit.h"

enum { MAX_TABLES = 6, MAX_PLAYERS = 24, TROUBLED_RUNS = 8, MAX_STEPS = 5000000 };

typedef struct Run Run;

/* Stands in for a TableHost. */
typedef struct {
    Run *run;
    Table *table;
    bool is_busy, may_drop;
    Assignment assignment;
    GameAttempt attempt;
    Micros inbox;
} SimulatedTable;

/* One life of the daemon. */
struct Run {
    World *world;
    StoredGames *durable;
    FaultRates rates;
    Event *event;
    Engine engines[MAX_PLAYERS];
    Scheduler *scheduler;
    Disk disk;
    SimulatedTable tables[MAX_TABLES];
    Micros inbox;
    int stops;
    bool is_shutdown, was_hindered, has_ended;
};

static void check_replays(const GameRecord *record) {
    static Game game;
    Error error;
    assert_true(game_record_replay(record, &game, &error));
    assert_true(game_is_over(&game));
    assert_int_equal(game.result, record->result);
    assert_int_equal(game.reason, record->reason);
    assert_int_equal(game.black, record->black);
}

static void check_blame(const Reason *faults, const GameRecord *record) {
    for (int seat = 0; seat < SEATS; seat++)
        assert_true((record->evidence[seat].summary != NULL) == (faults[seat] != REASON_OPEN));
    bool black_failed = faults[record->black], white_failed = faults[seat_opposite(record->black)];
    if (!black_failed && !white_failed) {
        assert_false(reason_is_forfeit(record->reason));
        return;
    }
    Result single_loss = black_failed ? RESULT_WHITE_WINS : RESULT_BLACK_WINS;
    assert_int_equal(record->result, black_failed && white_failed ? RESULT_BOTH_LOSE : single_loss);
    assert_true(record->reason == faults[SEAT_OPENER] || record->reason == faults[SEAT_SECOND]);
    if (faults[SEAT_OPENER] == REASON_CRASH || faults[SEAT_SECOND] == REASON_CRASH)
        assert_int_equal(record->reason, REASON_CRASH);
}

static void count_ending(const GameRecord *record) {
    counts[SEEN_WIN] += record->reason == REASON_FIVE;
    counts[SEEN_DRAW] += record->result == RESULT_DRAW;
    counts[SEEN_CRASH] += record->reason == REASON_CRASH;
    counts[SEEN_ILLEGAL_MOVE] += record->reason == REASON_ILLEGAL_MOVE;
    counts[SEEN_DOUBLE_FORFEIT] += record->result == RESULT_BOTH_LOSE;
}

/* Whether a table's report is the truth about what its engines did. */
static void check_report(const GameAttempt *attempt, const TableReport *report) {
    assert_true(!attempt->engines[SEAT_OPENER] && !attempt->engines[SEAT_SECOND]);
    counts[SEEN_HINDRANCE] += attempt->was_hindered;
    counts[SEEN_SHUTDOWN_CRASH] += attempt->was_cut;
    counts[SEEN_DROP] += report->ending == GAME_DROPPED;
    if (report->ending == GAME_DROPPED)
        return;
    assert_true((report->ending == GAME_HINDERED) == attempt->was_hindered);
    if (report->ending == GAME_HINDERED)
        return;
    check_replays(&report->record);
    check_blame(attempt->faults, &report->record);
    count_ending(&report->record);
}

static Player *new_player(void *context, const Assignment *assignment, Seat seat) {
    return fake_engine_new(&((SimulatedTable *)context)->attempt, seat,
                           assignment->engines[seat]->settings);
}

static bool has_crash(const GameAttempt *attempt) {
    return attempt->faults[SEAT_OPENER] == REASON_CRASH ||
           attempt->faults[SEAT_SECOND] == REASON_CRASH;
}

static void take_report(void *recipient, void *content) {
    SimulatedTable *hosted = recipient;
    Run *run = hosted->run;
    TableReport *report = content;
    GameAttempt attempt = hosted->attempt;
    check_report(&attempt, report);
    stored_games_check_opening(run->durable, &report->record, attempt.opening);
    assert_true(report->ending != GAME_DROPPED || hosted->may_drop);
    run->was_hindered |= attempt.was_hindered;
    bool must_not_count = report->ending != GAME_FINISHED || attempt.was_cut;
    bool may_be_ending = run->stops || run->disk.has_failed || run->was_hindered;
    int sent = run->disk.games_sent;
    hosted->is_busy = false;
    scheduler_take_report(run->scheduler, report);
    bool was_counted = run->disk.games_sent > sent;
    if (must_not_count)
        assert_false(was_counted);
    else
        assert_true(
            was_counted || (may_be_ending && has_crash(&attempt)) ||
            (run->is_shutdown && (attempt.faults[SEAT_OPENER] || attempt.faults[SEAT_SECOND])));
}

static void post_report(void *context, TableReport *report) {
    SimulatedTable *hosted = context;
    world_post(hosted->run->world, &hosted->run->inbox, (Message){take_report, hosted, report});
}

static void play_game(void *recipient, void *content) {
    table_play(((SimulatedTable *)recipient)->table, content);
}

static void assign(void *context, int table, const Assignment *assignment) {
    Run *run = context;
    const GameRecord *record = &assignment->record;
    assert_in_range(table, 0, run->event->config->concurrency - 1);
    assert_false(run->tables[table].is_busy || run->stops || run->has_ended);
    for (const SimulatedTable *other = run->tables; other < run->tables + MAX_TABLES; other++)
        assert_false(other->is_busy && other->assignment.record.match == record->match &&
                     other->assignment.record.game == record->game);
    SimulatedTable *hosted = &run->tables[table];
    hosted->is_busy = true;
    hosted->assignment = *assignment;
    hosted->attempt = (GameAttempt){
        .world = run->world,
        .rates = &run->rates,
        .lot = random_for(run->event->config->rules.seed, record->match, record->game, "moves")};
    world_post(run->world, &hosted->inbox, (Message){play_game, hosted, &hosted->assignment});
}

static void drop_game(void *recipient, void *content) {
    (void)content;
    SimulatedTable *hosted = recipient;
    hosted->may_drop = true;
    table_drop(hosted->table);
}

static void drop(void *context, int table) {
    Run *run = context;
    SimulatedTable *hosted = &run->tables[table];
    assert_true(run->stops > 1 || run->disk.has_failed);
    world_post(run->world, &hosted->inbox, (Message){drop_game, hosted, NULL});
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
        assert_false(run->tables[table].is_busy);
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
        attempt_signal(&run->tables[table].attempt);
    world_after(run->world, world_between(run->world, 0, 50000),
                (Message){hear_shutdown, run, NULL});
}

/* Nothing more becomes durable. The rest of the run only gives its memory back. */
static void cut_power(void *recipient, void *content) {
    (void)content;
    Run *run = recipient;
    counts[SEEN_KILL] += !run->has_ended;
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
    run->rates = fault_rates_draw(world);
    run->event =
        stored_games_load(run->durable, random_config(seed, world_between(world, 1, MAX_TABLES)));
    for (int i = 0; i < run->event->facts.entry_count; i++)
        run->engines[i].settings = &run->event->entrants[i].config->engine;
    SchedulerPorts ports = {run, engine_of, NULL, assign, drop, store_game, pair, notice, ended};
    run->scheduler = scheduler_new(run->event, &world->timeline, ports);
    run->disk = (Disk){
        .world = world, .durable = run->durable, .event = run->event, .scheduler = run->scheduler};
    for (int table = 0; table < MAX_TABLES; table++) {
        SimulatedTable *hosted = &run->tables[table];
        hosted->run = run;
        hosted->table =
            table_new(table, &world->timeline, (TablePorts){hosted, new_player, post_report});
    }
}

static void close_run(Run *run) {
    for (int table = 0; table < MAX_TABLES; table++)
        table_free(run->tables[table].table);
    scheduler_free(run->scheduler);
    event_release(run->event);
}

static void check_step(const Run *run, int inherited_games) {
    const Tournament *facts = &run->event->facts;
    int counted = 0;
    for (int i = 0; i < facts->match_count; i++)
        counted += score_games(&facts->matches[i].score);
    assert_int_equal(counted, inherited_games + run->disk.games_announced);
    assert_true(counted <= run->durable->game_count);
    for (int table = 0; table < MAX_TABLES; table++)
        attempt_check_clocks(&run->tables[table].attempt);
}

/* Each board went to one of its teams, or was shared, unless both lost all its games. */
static void check_ties(const Tournament *facts) {
    if (!facts->rules.boards || !format_is_finished(facts))
        return;
    Teams teams = teams_of(facts);
    assert_int_equal(teams_find_stray_match(facts, &teams), 0);
    double missing = 0;
    for (const Match *match = facts->matches; match < facts->matches + facts->match_count; match++)
        missing +=
            !match_is_bye(match) && match->score.double_forfeits < score_games(&match->score);
    for (int i = 0; i < teams.field.match_count; i++) {
        const Match *tie = &teams.field.matches[i];
        missing -= match_is_bye(tie) ? 0 : tie->boards.points[0] + tie->boards.points[1];
        counts[SEEN_TIE] += !match_is_bye(tie);
    }
    assert_true(missing == 0);
    teams_free(&teams);
}

/* True if it finished the tournament. */
static bool play_run(Run *run) {
    int inherited_games = run->durable->game_count;
    scheduler_start(run->scheduler);
    for (int steps = 0; world_step(run->world); steps++) {
        assert_true(steps < MAX_STEPS);
        check_step(run, inherited_games);
    }
    assert_true(run->has_ended);
    if (run->disk.has_failed)
        return false;
    stored_games_check_facts(run->durable, &run->event->facts);
    check_ties(&run->event->facts);
    return format_is_finished(&run->event->facts);
}

static void play_seed(uint64_t seed) {
    static World world;
    world_init(&world, seed);
    StoredGames durable = {0};
    bool is_finished = false;
    for (int runs = 0; !is_finished; runs++) {
        assert_true(runs <= TROUBLED_RUNS);
        counts[SEEN_RESTART] += runs > 0;
        Run run = {.world = &world, .durable = &durable};
        open_run(&run, seed);
        if (runs < TROUBLED_RUNS)
            plan_troubles(&run);
        else
            run.rates.hindrance = 0;
        is_finished = play_run(&run);
        close_run(&run);
    }
    stored_games_check_complete(&durable);
    stored_games_free(&durable);
}

static void report_counts(void) {
    for (int seen = 0; seen <= SEEN_RESTART; seen++)
        seeds_expect(counts[seen], count_names[seen]);
}

int main(void) {
    return seeds_run((Simulation){play_seed, report_counts, .usual_seeds = 300});
}
