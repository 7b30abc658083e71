#include "cli/run.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/log.h"
#include "base/terminal.h"
#include "cli/cli.h"
#include "cli/running/progress.h"
#include "cli/running/service.h"
#include "cli/running/signal_loop.h"
#include "cli/running/stop.h"
#include "config/finals.h"
#include "engine/process.h"
#include "play/config_request.h"
#include "report/games/record.h"
#include "report/report.h"
#include "store/games/duel.h"
#include "words/words.h"

typedef enum { BOARDS_NONE, BOARDS_LAST, BOARDS_ALL } Boards;
static const char *const boards_names[] = {"none", "last", "all", NULL};

typedef struct {
    const Arguments *arguments; /* one of these two is null */
    const RunOutput *output;
    const char *database;
    ConfigRequest request;
    Runner *runner;     /* that of the file, and later that of its finals */
    const Event *event; /* its own; null until it is stored */
    Store *store;
    bool prints_json;
    Boards boards;
    SprtVerdict expected; /* VERDICT_NONE if any outcome will do */
    EventSet *event_set;
    SignalLoop signal_loop;
    Service *service; /* null unless it serves */
    Progress *progress;
    Buffer last_board;
    int signals; /* from stop_hold_signals() */
    bool has_ended, awaits_play_off;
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
    if (record_write_json(record, record_context_of_config(run->event->config, &run->event->facts),
                          &line, &run->failure))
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

static void tell_output(Run *run, const GameRecord *record) {
    Error error;
    if ((run->output->game_finished(run->output->context, record, &error) &&
         terminal_check(&error)) ||
        run->failure.kind)
        return;
    run->failure = error;
    event_set_close(run->event_set, HALT_DROP);
}

static void on_game_assigned(void *context, int table, const GameRecord *record) {
    const Run *run = context;
    if (run->output)
        run->output->game_assigned(run->output->context, table, record);
}

static void on_game_finished(void *context, Runner *runner, const GameRecord *record) {
    Run *run = context;
    if (runner_event(runner) != run->event)
        return;
    if (run->output) {
        tell_output(run, record);
        return;
    }
    if (run->prints_json) {
        print_record(run, record);
        return;
    }
    progress_game(run->progress, record);
    if (run->boards != BOARDS_NONE)
        draw_board(run, record);
}

static bool wants_pages(const Arguments *arguments) {
    return arguments &&
           (arguments_have(arguments, "listen") || arguments_have(arguments, "public-url"));
}

static bool has_people(const Config *config) {
    for (int i = 0; i < config->player_count; i++)
        if (config->players[i].kind == PLAYER_HUMAN)
            return true;
    return false;
}

static bool take_port(Run *run, const Config *config, Error *error) {
    return run->service ||
           !(wants_pages(run->arguments) || has_people(config) || config->takes_submissions) ||
           (run->service = service_new(run->arguments, error));
}

/* So that a port in use fails before anything is done. A finished tournament needs none. */
static bool take_port_early(Run *run, Error *error) {
    const Config *config = run->request.config;
    TournamentId id = 0;
    return store_find_tournament_of_file(run->store, config->name, &id, error) &&
           (id || take_port(run, config, error));
}

/* A signal does not wait for the engines to be tried: each keeper clears its engine away once the
 * daemon is gone. */
static bool submit(Run *run, Error *error) {
    Loop *loop = event_set_loop(run->event_set);
    Wait wait = {0};
    config_request_send(run->event_set, &run->request, wait_callback(&wait));
    run->signal_loop.is_quiet = true;
    while (!wait.is_over && !(run->signal_loop.is_stopping && run->request.is_reading))
        loop_step(loop);
    run->signal_loop.is_quiet = false;
    if (run->signal_loop.is_stopping) {
        log_say("stopped-before-play");
        terminal_stop();
        store_close(run->store);
        if (run->output)
            run->output->abandon(run->output->context);
        _exit(run->expected ? EXIT_UNEXPECTED : 0);
    }
    log_sentences(&run->request.notes);
    return wait_for(loop, &wait, error);
}

static void say_finished(const Event *event) {
    log_say(event->shard.number ? "shard-is-finished" : "tournament-is-finished",
            ARG_TEXT("tournament", event->config->name), ARG_NUMBER("shard", event->shard.number),
            ARG_NUMBER("shards", event->shard.count));
}

static void take_runner(Run *run, Runner *runner) {
    run->runner = runner;
    run->event = runner_event(runner);
    run->awaits_play_off = false;
}

/* Moves on to the finals of a finished tournament, if they are there. */
static bool take_finals(Run *run) {
    Runner *finals = event_set_find_id(run->event_set, runner_finals(run->runner).id);
    if (!finals || runner_state(run->runner) != STATE_FINISHED)
        return false;
    take_runner(run, finals);
    return true;
}

/* No finals are to come either. */
static bool is_over(const Run *run) {
    return event_is_finished(runner_event(run->runner)) &&
           (!finals_places(run->event->config) || runner_is_deleted(run->runner) ||
            runner_finals(run->runner).state == FINALS_NEVER);
}

/* Finals with people wait for the organiser. */
static void start_tournament(Run *run) {
    const Event *event = run->event;
    if (run->service)
        service_show_links(run->service, run->runner);
    if (run->progress)
        progress_end(run->progress);
    if (!run->output)
        run->progress = progress_start(event_set_loop(run->event_set), event);
    if (run->runner != run->request.runner && !event->facts.match_count &&
        tournament_has_people(&event->facts))
        log_say("finals-wait-for-start", ARG_TEXT("tournament", event->config->name));
    else
        config_request_start_play(run->runner, (Callback){0});
}

static void on_tournament_changed(void *context, Runner *runner) {
    (void)runner;
    Run *run = context;
    if (!event_set_is_closing(run->event_set) && take_finals(run))
        start_tournament(run);
    const Error *trouble = runner_trouble(run->runner);
    if (trouble && !run->failure.kind)
        run->failure = *trouble;
    bool awaited = run->awaits_play_off;
    run->awaits_play_off = runner_finals(run->runner).state == FINALS_AWAIT_PLAY_OFF;
    if (run->awaits_play_off && !awaited)
        log_say("run-awaits-play-off");
    if (!run->has_ended &&
        (trouble || (runner_state(run->runner) == STATE_FINISHED && is_over(run)))) {
        run->has_ended = true;
        event_set_close(run->event_set, HALT_PAUSE);
    }
}

static bool start_playing(Run *run, Error *error) {
    if (!take_port(run, runner_event(run->request.runner)->config, error) ||
        (run->service && !service_open(run->service, run->event_set, error)))
        return false;
    if (run->service)
        service_start(run->service);
    event_set_listen(run->event_set, (RunnerListener){run, .game_finished = on_game_finished,
                                                      .tournament_changed = on_tournament_changed,
                                                      .game_assigned = on_game_assigned});
    start_tournament(run);
    return true;
}

static bool begin(Run *run, Error *error) {
    if (!submit(run, error))
        return false;
    take_runner(run, run->request.runner);
    while (take_finals(run))
        continue;
    if (run->output && !run->output->begin(run->output->context, run->event, error))
        return false;
    if (!is_over(run))
        return start_playing(run, error);
    if (!run->output)
        say_finished(run->event);
    return false;
}

static void play(Run *run) {
    Error error = {0};
    signal_loop_begin(&run->signal_loop, run->event_set, run->signals);
    if (!begin(run, &error)) {
        run->failure = error;
        event_set_close(run->event_set, HALT_DROP);
    }
    signal_loop_run_to_end(&run->signal_loop);
    if (run->service && run->has_ended)
        service_linger(run->service);
    if (run->service)
        service_close(run->service);
    if (run->progress)
        progress_end(run->progress);
    if (run->output && run->event && !run->output->end(run->output->context, &error) &&
        !run->failure.kind)
        run->failure = error;
    if (event_set_failure(run->event_set))
        run->failure = *event_set_failure(run->event_set);
}

static bool play_on_threads(Run *run, Error *error) {
    Threads *threads =
        threads_reserve_descriptors(1, error) ? threads_open(run->store, error) : NULL;
    if (!threads)
        return false;
    run->event_set = event_set_new(threads, run->database, false);
    play(run);
    threads_close(threads);
    if (!run->failure.kind)
        terminal_check(&run->failure);
    *error = run->failure;
    if (!error->kind && !is_over(run))
        log_say(run->output ? "compat-stopped" : "stopped");
    return !error->kind;
}

/* What the report would say under its standings. */
static bool log_warnings(const Run *run, const Event *event, Error *error) {
    Buffer lines = {0};
    bool has_series = event_is_duel(event) && event->series.room;
    Duel duel =
        has_series ? series_duel(&event->series, &event->facts.matches[0].score) : (Duel){0};
    bool done = report_add_warnings(run->store, event->id, has_series ? &duel : NULL,
                                    words_terminal_language(), &lines, error);
    if (lines.length)
        log_line("%.*s", (int)lines.length - 1, lines.data);
    buffer_free(&lines);
    return done;
}

static bool print_report(const Run *run, const Event *event, Error *error) {
    return run->prints_json ? log_warnings(run, event, error)
                            : report_write(run->store, event->id, REPORT_TEXT,
                                           words_terminal_language(), stdout, error);
}

/* The tournament's, and then that of its finals. */
static bool print_results(const Run *run, Error *error) {
    if (run->output)
        return true;
    if (run->boards == BOARDS_LAST)
        fputs(buffer_text(&run->last_board), stdout);
    const Runner *runner = run->request.runner;
    while (print_report(run, runner_event(runner), error)) {
        if (runner == run->runner ||
            !(runner = event_set_find_id(run->event_set, runner_finals(runner).id)))
            return true;
        fputs(run->prints_json ? "" : "\n", stdout);
    }
    return false;
}

static bool check_verdict(const Run *run, Error *error) {
    if (!run->expected)
        return true;
    const Event *event = runner_event(run->request.runner);
    Duel duel;
    if (!store_load_duel(run->store, event->id, &event->facts, &duel, error))
        return false;
    return duel.verdict == run->expected ||
           error_set(error, ERROR_UNEXPECTED, duel.verdict ? "other-verdict" : "no-verdict",
                     ARG_TEXT("expected", verdict_name(run->expected)),
                     ARG_TEXT("verdict", duel.verdict ? verdict_name(duel.verdict) : ""));
}

static bool stopped_at_pairing(const Run *run) {
    return run->event && run->failure.kind != ERROR_SYSTEM && run->event->facts.match_count > 0 &&
           event_is_due(run->event);
}

static bool run_in_database(Run *run, Error *error) {
    run->signals = stop_hold_signals(error);
    if (run->signals < 0)
        return false;
    run->store = store_open(run->database, STORE_WRITE, error);
    bool done = run->store && take_port_early(run, error) && play_on_threads(run, error);
    stop_release_signals(run->signals);
    if (!done && stopped_at_pairing(run))
        print_results(run, &(Error){0});
    done = done && print_results(run, error) && report_flush(stdout, error) &&
           check_verdict(run, error);
    store_close(run->store);
    return done;
}

static bool choose_shard(Run *run, Error *error) {
    const char *shard = arguments_value(run->arguments, "shard", NULL);
    return !shard ||
           (config_request_choose_shard(run->request.config, shard, &run->request.shard, error) &&
            (!wants_pages(run->arguments) || error_set(error, ERROR_INPUT, "shard-has-no-pages")));
}

static bool choose_expected(Run *run, Error *error) {
    static const char *const names[] = {"H0", "H1", NULL};
    int choice;
    if (!arguments_have(run->arguments, "expect"))
        return true;
    if (!arguments_choice(run->arguments, "expect", names, NULL, &choice, error))
        return false;
    run->expected = choice ? VERDICT_H1 : VERDICT_H0;
    if (!sprt_is_set(&run->request.config->rules.sprt))
        return error_set(error, ERROR_INPUT, "expect-without-sprt");
    return !run->request.shard.number || error_set(error, ERROR_INPUT, "expect-in-shard");
}

static void run_free(Run *run) {
    service_free(run->service);
    config_request_free(&run->request);
    if (run->event_set)
        event_set_free(run->event_set);
    buffer_free(&run->last_board);
}

bool run_config(Config *config, const char *database, const RunOutput *output, Error *error) {
    Run run = {.output = output,
               .database = database,
               .request = {.config = config, .tries_engines = true}};
    bool done = run_in_database(&run, error);
    run_free(&run);
    return done;
}

static bool run_file(const Arguments *arguments, Error *error) {
    int boards;
    if (!arguments_choice(arguments, "boards", boards_names, "none", &boards, error))
        return false;
    Run run = {.arguments = arguments,
               .database = arguments_database(arguments),
               .request = {.encoding = arguments_encoding(arguments),
                           .overrides = arguments_values(arguments, "set"),
                           .replays = arguments_values(arguments, "replay"),
                           .accepts_changes = arguments_have(arguments, "accept-changes"),
                           .tries_engines = true},
               .prints_json = arguments_have(arguments, "json"),
               .boards = (Boards)boards};
    ConfigRequest *request = &run.request;
    if (run.prints_json && run.boards != BOARDS_NONE)
        return error_set(error, ERROR_INPUT, "json-without-boards");
    request->config =
        config_load(arguments_word(arguments, 0), request->encoding, request->overrides, error);
    if (!request->config)
        return false;
    process_prepare_signals();
    bool done =
        choose_shard(&run, error) && choose_expected(&run, error) && run_in_database(&run, error);
    run_free(&run);
    return done;
}

const Subcommand run_subcommand = {
    .name = "run",
    .usage =
        "FILE.ini [--db PATH] [--json] [--boards WHICH] [--set KEY=VALUE]... [--accept-changes]"
        " [--replay NAME]... [--shard I/N] [--listen HOST:PORT] [--public-url URL]"
        " [--encoding NAME] [--expect H0|H1]",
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
              {"shard", "I/N",
               "play only share I of N, for `gomokud merge`; of a test, I/N:FIRST-LAST"},
              {"expect", "H0|H1", "exit with status 3 if the test has another verdict, or none"},
              ACCEPT_CHANGES_FLAG,
              {"replay", "NAME", "void this player's games and play them again, as after a fix"},
              LISTEN_FLAG,
              PUBLIC_URL_FLAG,
              ENCODING_FLAG},
    .run = run_file,
};
