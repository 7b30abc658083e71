/* Simulated tournaments of people and engines, through the real runner, edits and database, with an
 * organiser who gives any command at any moment. GOMOKUD_TRACE=1 prints the commands. */
#include <string.h>

#include "championship.h"
#include "commands.h"
#include "counts.h"
#include "seeds.h"
#include "simulated_daemon.h"
#include "tournament/tournament.h"
#include "unit.h"
#include "words/words.h"

enum { MOST_STEPS = 200000, MOST_HELP = 500 };

static SimulatedDaemon simulated;
static int troubles_left;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void __wrap_log_sentence(const Sentence *sentence);
void __wrap_log_code(const char *code, const Argument *arguments);

void __wrap_log_sentence(const Sentence *sentence) {
    if (simulated.store->is_traced)
        print_message("log: %s\n", words_english(sentence).text);
}

void __wrap_log_code(const char *code, const Argument *arguments) {
    Sentence sentence;
    sentence_pack(&sentence, code, arguments);
    __wrap_log_sentence(&sentence);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void close_daemon(SimulatedDaemon *daemon, Halt how) {
    if (daemon->store->is_traced)
        print_message("the daemon closes%s\n", daemon->machine.has_failed ? " unwillingly" : "");
    daemon->is_closing = true;
    runner_close(daemon->runner, how);
}

static void on_store_failed(void *owner, const Error *failure) {
    SimulatedDaemon *daemon = owner;
    must(daemon->machine.has_failed, failure);
    if (!daemon->is_closing)
        close_daemon(daemon, HALT_DROP);
}

static void on_idle(void *owner, Runner *runner) {
    assert_true(runner_is_idle(runner));
    assert_int_equal(((SimulatedDaemon *)owner)->machine.unanswered_writes, 0);
}

/* Nothing more becomes durable after a kill. The rest of that life only gives its memory back. */
static void end_life(SimulatedDaemon *daemon) {
    bool is_killed = world_chance(daemon->world, 600);
    counts[is_killed ? SEEN_KILLED_DAEMON : SEEN_CLOSED_DAEMON]++;
    daemon->machine.has_failed |= is_killed;
    close_daemon(daemon, is_killed || world_chance(daemon->world, 500) ? HALT_DROP : HALT_DRAIN);
}

static void calm_down(SimulatedDaemon *daemon) {
    Machine *machine = &daemon->machine;
    machine->failure_rate = machine->fault_rates.hindrance = 0;
    memset(machine->is_missing, 0, sizeof machine->is_missing);
}

static void make_trouble(void *recipient, void *unused) {
    (void)unused;
    SimulatedDaemon *daemon = recipient;
    World *world = daemon->world;
    if (daemon->is_closing || troubles_left == 0) {
        calm_down(daemon);
        return;
    }
    troubles_left--;
    if (world_chance(world, 25))
        end_life(daemon);
    else if (world_chance(world, 40))
        daemon->machine.is_missing[world_between(world, 0, 3)] ^= true;
    else
        organiser_do_anything(daemon);
    world_after(world, 1 << world_between(world, 6, 17), (Message){make_trouble, daemon, NULL});
}

/* Until nothing is left to happen. */
static void let_time_pass(SimulatedDaemon *daemon) {
    const Machine *machine = &daemon->machine;
    bool has_written = false;
    for (int steps = 0; world_step(daemon->world); steps++) {
        assert_true(steps < MOST_STEPS);
        if (has_written && !machine->unanswered_writes && !machine->has_failed)
            checked_store_check_event(runner_event(daemon->runner),
                                      world_chance(daemon->world, 50));
        has_written = machine->unanswered_writes;
    }
    assert_int_equal(daemon->unanswered, 0);
    if (!machine->has_failed)
        checked_store_check_event(runner_event(daemon->runner), false);
}

static void open_daemon(SimulatedDaemon *daemon) {
    static RunnerListener listener;
    World *world = daemon->world;
    Machine *machine = &daemon->machine;
    *machine = (Machine){world, .fault_rates = fault_rates_draw(world)};
    machine->failure_rate = world_rate(world, 8);
    machine->is_missing[world_between(world, 0, MOST_ENTRIES - 1)] = world_chance(world, 400);
    daemon->absence_rate = world_rate(world, 300);
    daemon->is_closing = false;
    listener = people_listener(daemon);
    daemon->context =
        (RunnerContext){machine_ports(machine), "simulated.db", true, 1, &listener, daemon, on_idle,
                        on_store_failed};
    Error error;
    Event *event = tournament_load(daemon->store->store, daemon->store->id, &error);
    must(event, &error);
    daemon->runner = runner_new(&daemon->context, event);
    checked_store_check_event(event, false);
    assert_true(event->stored.state != STATE_FINISHED || event_is_finished(event));
    if (event->stored.plays_on && event->stored.state != STATE_FINISHED)
        runner_start(daemon->runner, (Callback){0});
    else
        runner_announce(daemon->runner, (Callback){0});
}

/* Too few may be left to start, or to pair. */
static bool cannot_go_on(const SimulatedDaemon *daemon) {
    const Error *trouble = runner_trouble(daemon->runner);
    return trouble && trouble->kind == ERROR_REFUSED;
}

/* No deadline runs while nobody at all has come. */
static bool fetch_the_absent(SimulatedDaemon *daemon) {
    if (!daemon->absence_rate)
        return false;
    daemon->absence_rate = 0;
    people_wake(daemon);
    return true;
}

static TournamentState play_on(SimulatedDaemon *daemon) {
    for (int help = 0; organiser_help(daemon) || fetch_the_absent(daemon); help++) {
        assert_true(help < MOST_HELP);
        let_time_pass(daemon);
        if (cannot_go_on(daemon))
            break;
    }
    checked_store_check_event(runner_event(daemon->runner), true);
    TournamentState state = runner_state(daemon->runner);
    assert_true(runner_is_idle(daemon->runner));
    assert_true(state == STATE_FINISHED || state == STATE_WAITING || cannot_go_on(daemon));
    assert_int_equal(daemon->store->durable.rows.totals.is_finished, state == STATE_FINISHED);
    return state;
}

static void play_to_the_end(SimulatedDaemon *daemon) {
    bool is_finished = play_on(daemon) == STATE_FINISHED;
    counts[is_finished ? SEEN_FINISH : SEEN_DEAD_END]++;
    if (!is_finished)
        return;
    championship_check(daemon->store, daemon->world);
    if (organiser_annul_early_game(daemon)) {
        let_time_pass(daemon);
        play_on(daemon);
    }
}

static void play_seed(uint64_t seed) {
    static World world;
    world_init(&world, seed);
    TournamentFile file = random_file(&world);
    SimulatedDaemon *daemon = &simulated;
    *daemon = (SimulatedDaemon){&world, .store = checked_store_begin(&file)};
    troubles_left = world_between(&world, 0, 60);
    do {
        open_daemon(daemon);
        make_trouble(daemon, NULL);
        let_time_pass(daemon);
        if (!daemon->is_closing)
            play_to_the_end(daemon);
        assert_true(runner_is_idle(daemon->runner));
        assert_int_equal(daemon->machine.open_tables, 0);
        runner_free(daemon->runner);
    } while (daemon->is_closing);
}

static void report_counts(void) {
    for (int seen = SEEN_RESTART + 1; seen < SEEN_KINDS; seen++)
        seeds_expect(counts[seen], count_names[seen]);
    for (const EditCommand *row = edit_commands; row < edit_commands + edit_command_count; row++) {
        seeds_expect(row->made, row->name);
        if (row->weight)
            seeds_expect(row->refused, "  refused");
    }
}

int main(void) {
    return seeds_run((Simulation){play_seed, report_counts, .usual_seeds = 400,
                                  .rare_seeds = {12126, 30370, 32773, 45322, 51413, 51530, 58466,
                                                 62424, 74425, 74486, 112000, 123089}});
}
