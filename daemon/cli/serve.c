#include "base/cores.h"
#include "base/log.h"
#include "cli/cli.h"
#include "cli/service.h"
#include "cli/signal_loop.h"
#include "cli/stop.h"
#include "cli/systemd_notify.h"
#include "command/catalogue.h"
#include "engine/process.h"

typedef struct {
    const Arguments *arguments;
    const char *database;
    ServiceManager manager;
    Service *service;
    ConfigFiles files; /* as it was at the start */
    int signals;
} Daemon;

static bool read_programme(Daemon *daemon, Error *error) {
    for (const char *const *path = arguments_words(daemon->arguments); *path; path++)
        if (!config_files_read(&daemon->files, *path, error))
            return false;
    return true;
}

/* After a mistake, the engines that were on offer still are. */
static bool declare_engines(const Daemon *daemon, Error *error) {
    Catalogue *catalogue = catalogue_new();
    for (const char *const *path = arguments_values(daemon->arguments, "engines"); *path; path++)
        if (!catalogue_load(catalogue, *path, error)) {
            catalogue_free(catalogue);
            return false;
        }
    service_replace_catalogue(daemon->service, catalogue);
    return true;
}

static void offer_playing_engines(const Daemon *daemon, const EventSet *event_set) {
    for (int i = 0; i < event_set_count(event_set); i++)
        catalogue_add_config(service_catalogue(daemon->service),
                             runner_event(event_set_runner(event_set, i))->config);
}

static void reload(const Daemon *daemon, EventSet *event_set) {
    Error mistake;
    ConfigFiles files = {0};
    for (const char *const *path = arguments_words(daemon->arguments); *path; path++)
        if (!config_files_read(&files, *path, &mistake))
            log_error(&mistake);
    event_set_extend(event_set, &files);
    config_files_free(&files);
    if (!declare_engines(daemon, &mistake))
        log_error(&mistake);
    offer_playing_engines(daemon, event_set);
    log_line("Reloaded.");
}

static void stay_open(const Daemon *daemon, SignalLoop *signal_loop) {
    offer_playing_engines(daemon, signal_loop->event_set);
    service_start(daemon->service);
    systemd_notify_ready(&daemon->manager);
    while (signal_loop_await_reload(signal_loop)) {
        systemd_notify_reloading(&daemon->manager);
        reload(daemon, signal_loop->event_set);
        systemd_notify_ready(&daemon->manager);
    }
    /* Not as soon as `ctl drain` is given: systemd would cut the games short at its timeout. */
    systemd_notify_stopping(&daemon->manager);
}

static bool serve_club(Daemon *daemon, EventSet *event_set, Error *error) {
    SignalLoop signal_loop;
    signal_loop_begin(&signal_loop, event_set, daemon->signals);
    signal_loop.reloads = true;
    bool is_open = service_open(daemon->service, event_set, error) &&
                   event_set_restore(event_set, &daemon->files,
                                     arguments_have(daemon->arguments, "accept-changes"), error);
    bool was_stopped = signal_loop.is_stopping;
    if (is_open && !was_stopped)
        stay_open(daemon, &signal_loop);
    else
        event_set_close(event_set, HALT_DROP);
    signal_loop_run_to_end(&signal_loop);
    service_close(daemon->service);
    if (event_set_failure(event_set))
        *error = *event_set_failure(event_set);
    return (is_open || was_stopped) && !event_set_failure(event_set);
}

static bool serve_store(Daemon *daemon, Store *store, Error *error) {
    Threads *threads = threads_reserve_descriptors(1, error) ? threads_open(store, error) : NULL;
    if (!threads)
        return false;
    EventSet *event_set = event_set_new(threads, daemon->database);
    bool done = serve_club(daemon, event_set, error);
    threads_close(threads);
    event_set_free(event_set);
    if (done)
        log_line("Stopped. The same command goes on from here.");
    return done;
}

static bool serve_database(Daemon *daemon, Error *error) {
    process_prepare_signals();
    daemon->signals = stop_hold_signals_and_hangup(error);
    if (daemon->signals < 0)
        return false;
    Store *store = store_open(daemon->database, STORE_WRITE, error);
    bool done = store && serve_store(daemon, store, error);
    store_close(store);
    stop_release_signals(daemon->signals);
    return done;
}

static bool serve(const Arguments *arguments, Error *error) {
    Daemon daemon = {arguments, arguments_database(arguments), .manager = systemd_find_manager()};
    bool done = read_programme(&daemon, error) &&
                (daemon.service = service_new(arguments, error)) &&
                declare_engines(&daemon, error) && serve_database(&daemon, error);
    service_free(daemon.service);
    config_files_free(&daemon.files);
    return done;
}

const Subcommand serve_subcommand = {
    .name = "serve",
    .usage = "[FILE.ini|FOLDER]... [--db PATH] [--listen HOST:PORT] [--public-url URL]"
             " [--engines FILE.ini]... [--accept-changes]",
    .summary = "Keep running, with pages for players, spectators and the organiser",
    .details =
        "The files' tournaments start at once, and those of an earlier `serve` go on. A\n"
        "folder stands for its *.ini files. More are added on the organiser's page, with\n"
        "`gomokud ctl`, or by SIGHUP, which reads the files again. For phones on the same\n"
        "Wi-Fi, use --listen 0.0.0.0:8719. The first Ctrl-C or SIGTERM keeps people's games\n"
        "for later and lets the engines' finish; the second drops those too.",
    .max_words = ANY_NUMBER,
    .flags = {DATABASE_FLAG,
              LISTEN_FLAG,
              PUBLIC_URL_FLAG,
              {"engines", "FILE.ini", "engines that the organiser's page may offer"},
              ACCEPT_CHANGES_FLAG},
    .run = serve,
};
