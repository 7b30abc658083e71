#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/tournament/format.h"
#include "base/log.h"
#include "base/terminal.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "cli/service.h"
#include "cli/signal_loop.h"
#include "cli/stop.h"
#include "command/catalogue.h"
#include "engine/process.h"
#include "play/event_set.h"
#include "play/preflight.h"
#include "play/qualify.h"
#include "play/sharding.h"
#include "report/record.h"
#include "report/report.h"
#include "words/words.h"

typedef enum { BOARDS_NONE, BOARDS_LAST, BOARDS_ALL } Boards;
static const char *const boards_names[] = {"none", "last", "all", NULL};

typedef struct {
    const Arguments *arguments;
    Event *event;
    const char *database;
    Store *store;
    const char *const *overrides;
    ResumeOrders orders;
    bool prints_json;
    Boards boards;
    EventSet *event_set;
    Service *service; /* null unless it serves */
    Progress *progress;
    Buffer last_board;
    int signals; /* from stop_hold_signals() */
    bool has_ended;
    Error failure;
} Run;

static void print_now(Run *run, const Buffer *text) {
    log_set_status("");
    terminal_print(buffer_text(text));
    if (run->failure.kind || terminal_check(&run->failure))
        return;
    event_set_close(run->event_set, HALT_PAUSE);
}

static void print_record(Run *run, const GameRecord *record) {
    Buffer line = {0};
    const Event *event = run->event;
    if (record_write_json(record, event->config->name, &event->facts, &line, &run->failure))
        print_now(run, &line);
    buffer_free(&line);
}

static void draw_board(Run *run, const GameRecord *record) {
    buffer_clear(&run->last_board);
    record_write_summary(record, &run->event->facts, &run->last_board, &run->failure);
    record_write_diagram(record, &run->last_board, &run->failure);
    buffer_add_char(&run->last_board, '\n');
    if (run->boards == BOARDS_ALL)
        print_now(run, &run->last_board);
}

static void on_game_finished(void *context, Runner *runner, const GameRecord *record) {
    Run *run = context;
    if (runner_event(runner) != run->event)
        return;
    if (run->prints_json) {
        print_record(run, record);
        return;
    }
    progress_game(run->progress, record);
    if (run->boards != BOARDS_NONE)
        draw_board(run, record);
}

static void on_tournament_changed(void *context, Runner *runner) {
    Run *run = context;
    if (runner_event(runner) != run->event)
        return;
    const Error *trouble = runner_trouble(runner);
    if (trouble && !run->failure.kind)
        run->failure = *trouble;
    if (!run->has_ended && (trouble || runner_state(runner) == STATE_FINISHED)) {
        run->has_ended = true;
        event_set_close(run->event_set, HALT_PAUSE);
    }
}

static void start_playing(Run *run, Runner *runner) {
    if (run->service && !service_open(run->service, run->event_set, &run->failure)) {
        event_set_close(run->event_set, HALT_DROP);
        return;
    }
    if (run->service) {
        catalogue_add_config(service_catalogue(run->service), run->event->config);
        service_start(run->service);
        service_show_links(run->service, runner);
    }
    event_set_start(runner);
}

static void play_in(Run *run, Threads *threads) {
    Loop *loop = threads_main_loop(threads);
    run->event_set = event_set_new(threads, run->database);
    event_set_listen(run->event_set, (RunnerListener){run, .game_finished = on_game_finished,
                                                      .tournament_changed = on_tournament_changed});
    SignalLoop signal_loop;
    signal_loop_begin(&signal_loop, run->event_set, run->signals);
    start_playing(run, event_set_adopt(run->event_set, run->event));
    run->progress = progress_start(loop, run->event);
    signal_loop_run_to_end(&signal_loop);
    if (run->service && run->has_ended)
        service_linger(run->service);
    if (run->service)
        service_close(run->service);
    progress_end(run->progress);
    if (event_set_failure(run->event_set))
        run->failure = *event_set_failure(run->event_set);
}

static bool muster(void *context, Error *error) {
    Run *run = context;
    return threads_reserve_descriptors(run->event->config->concurrency, error) &&
           preflight_engines(run->event, run->database, error);
}

/* Nothing has been written yet, and each keeper clears its engine away once the daemon is gone. */
static void abandon_muster(void *context) {
    log_line("Stopped before any game began. The same command goes on from here.");
    store_close(((Run *)context)->store);
}

static bool should_serve(const Run *run) {
    const Config *config = run->event->config;
    for (int i = 0; i < config->player_count; i++)
        if (config->players[i].kind == PLAYER_HUMAN)
            return true;
    return arguments_have(run->arguments, "listen") || arguments_have(run->arguments, "public-url");
}

static bool play(Run *run, Error *error) {
    if (should_serve(run) && !(run->service = service_new(run->arguments, error)))
        return false;
    if (!stop_or_finish(run->signals, (Errand){muster, abandon_muster, run}, error) ||
        !contest_register(run->event, run->store, error))
        return false;
    Threads *threads = threads_open(run->store, error);
    if (!threads)
        return false;
    play_in(run, threads);
    threads_close(threads);
    if (!run->failure.kind)
        terminal_check(&run->failure);
    *error = run->failure;
    if (!error->kind && !format_is_finished(&run->event->facts))
        log_line("Stopped. The same command goes on from here.");
    return !error->kind;
}

static bool confirm_finished(Run *run, Error *error) {
    Shard shard = run->event->shard;
    if (shard.number)
        log_line("Shard %d/%d of \"%s\" is finished; `gomokud merge` joins it to the others.",
                 shard.number, shard.count, run->event->config->name);
    else
        log_line("\"%s\" is finished; --set name=NEW plays it afresh.", run->event->config->name);
    return contest_register(run->event, run->store, error);
}

static bool print_results(const Run *run, Error *error) {
    if (run->boards == BOARDS_LAST)
        fputs(buffer_text(&run->last_board), stdout);
    return run->prints_json || report_write(run->store, run->event->id, REPORT_TEXT,
                                            words_terminal_language(), stdout, error);
}

static bool run_contest(Run *run, Error *error) {
    if (!qualify_contest(&run->event, run->overrides, run->store, error) ||
        !contest_resume(run->event, run->store, run->orders, error))
        return false;
    bool was_finished = run->event->id && format_is_finished(&run->event->facts);
    return was_finished ? confirm_finished(run, error) : play(run, error);
}

static bool stopped_at_pairing(const Run *run) {
    const Tournament *facts = &run->event->facts;
    return run->failure.kind == ERROR_INPUT && facts->match_count > 0 && format_is_due(facts);
}

static bool run_in_database(Run *run, Error *error) {
    run->signals = stop_hold_signals(error);
    if (run->signals < 0)
        return false;
    run->store = store_open(run->database, STORE_WRITE, error);
    bool done = run->store && run_contest(run, error);
    stop_release_signals(run->signals);
    if (!done && stopped_at_pairing(run))
        print_results(run, &(Error){0});
    done = done && print_results(run, error);
    store_close(run->store);
    return done;
}

static bool choose_shard(Run *run, Error *error) {
    const char *shard = arguments_value(run->arguments, "shard", NULL);
    return !shard || (sharding_choose(run->event, shard, error) &&
                      (!should_serve(run) ||
                       error_input(error, "--shard cannot go with --listen or --public-url: a "
                                          "shard's standings are not the tournament's")));
}

static bool run_file(const Arguments *arguments, Error *error) {
    int boards;
    if (!arguments_choice(arguments, "boards", boards_names, "none", &boards, error))
        return false;
    Run run = {.arguments = arguments,
               .prints_json = arguments_have(arguments, "json"),
               .overrides = arguments_values(arguments, "set"),
               .orders = {arguments_have(arguments, "accept-changes"),
                          arguments_values(arguments, "replay")},
               .boards = (Boards)boards};
    if (run.prints_json && run.boards != BOARDS_NONE)
        return error_input(error, "--json prints only records, so it cannot go with --boards");
    Config *config = config_load(arguments_word(arguments, 0), NULL, run.overrides, error);
    if (!config)
        return false;
    process_prepare_signals();
    run.event = contest_new(config);
    run.database = arguments_database(arguments);
    bool done = choose_shard(&run, error) && run_in_database(&run, error);
    service_free(run.service);
    if (run.event_set)
        event_set_free(run.event_set);
    else
        contest_free(run.event);
    buffer_free(&run.last_board);
    return done;
}

const Subcommand run_subcommand = {
    .name = "run",
    .usage =
        "FILE.ini [--db PATH] [--json] [--boards WHICH] [--set KEY=VALUE]... [--accept-changes]"
        " [--replay NAME]... [--shard I/N] [--listen HOST:PORT] [--public-url URL]",
    .summary = "Play a tournament to its end and print the standings",
    .details =
        "Run again, it goes on where it stopped. The first Ctrl-C or SIGTERM lets the games\n"
        "under way finish, and the second drops them. With people in the file, or with\n"
        "--listen, it also serves the pages and takes commands from `gomokud ctl`.",
    .min_words = 1,
    .max_words = 1,
    .flags = {DATABASE_FLAG,
              {"json", NULL, "print only each finished game's record, once it is durable"},
              {"boards", "WHICH", "draw final positions: none (default), last or all"},
              {"set", "KEY=VALUE", "override a setting of the file"},
              {"shard", "I/N", "play only share I of N, for `gomokud merge` to join"},
              ACCEPT_CHANGES_FLAG,
              {"replay", "NAME", "void this player's games and play them again, as after a fix"},
              LISTEN_FLAG,
              PUBLIC_URL_FLAG},
    .run = run_file,
};
