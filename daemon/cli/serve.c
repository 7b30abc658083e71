#include <unistd.h>

#include "base/log.h"
#include "cli/cli.h"
#include "cli/running/auto_backup.h"
#include "cli/running/config_files.h"
#include "cli/running/service.h"
#include "cli/running/signal_loop.h"
#include "cli/running/stop.h"
#include "cli/running/systemd_notify.h"
#include "engine/process.h"

typedef struct {
    const Arguments *arguments;
    const char *database;
    ServiceManager manager;
    Service *service;
    AutoBackup *backup;
    ConfigFiles files; /* as they were last read */
    Catalogue engines; /* until the service takes them */
    Wait reading;
    int signals;
} Daemon;

/* With `goes_on`, a mistake is only logged. */
static bool read_files(Daemon *daemon, bool goes_on, Error *error) {
    config_files_free(&daemon->files);
    daemon->files.encoding = arguments_encoding(daemon->arguments);
    for (const char *const *path = arguments_words(daemon->arguments); *path; path++) {
        if (config_files_read(&daemon->files, *path, error))
            continue;
        if (!goes_on)
            return false;
        log_error(error);
    }
    return true;
}

static bool read_engines(Daemon *daemon, Error *error) {
    daemon->engines = (Catalogue){0};
    for (const char *const *path = arguments_values(daemon->arguments, "engines"); *path; path++)
        if (!catalogue_load(&daemon->engines, *path, arguments_encoding(daemon->arguments),
                            error)) {
            catalogue_free(&daemon->engines);
            return false;
        }
    return true;
}

static bool read_again(void *daemon, Error *error) {
    return read_files(daemon, true, error) && read_engines(daemon, error);
}

static void on_read_again(void *daemon, const Error *failure) {
    call_back(wait_callback(&((Daemon *)daemon)->reading), failure);
}

/* After a mistake, the engines that were on offer still are. */
static void reload(Daemon *daemon, EventSet *event_set) {
    Loop *loop = event_set_loop(event_set);
    Error mistake;
    daemon->reading = (Wait){0};
    worker_start(loop, (Job){read_again, on_read_again, daemon});
    if (wait_for(loop, &daemon->reading, &mistake))
        service_replace_catalogue(daemon->service, daemon->engines);
    else
        log_error(&mistake);
    config_files_reload(&daemon->files, event_set);
    log_say("reloaded");
}

static void stay_open(Daemon *daemon, SignalLoop *signal_loop) {
    service_start(daemon->service);
    auto_backup_start(daemon->backup, event_set_loop(signal_loop->event_set),
                      service_backup_trouble(daemon->service));
    systemd_notify_ready(&daemon->manager);
    while (signal_loop_await_reload(signal_loop)) {
        systemd_notify_reloading(&daemon->manager);
        reload(daemon, signal_loop->event_set);
        systemd_notify_ready(&daemon->manager);
    }
    /* Not as soon as `ctl drain` is given: systemd would cut the games short at its timeout. */
    systemd_notify_stopping(&daemon->manager);
}

static bool serve_events(Daemon *daemon, EventSet *event_set, Error *error) {
    SignalLoop signal_loop;
    signal_loop_begin(&signal_loop, event_set, daemon->signals);
    signal_loop.reloads = true;
    bool is_open = service_open(daemon->service, event_set, error) &&
                   config_files_start(&daemon->files, event_set,
                                      arguments_have(daemon->arguments, "accept-changes"), error);
    bool was_stopped = signal_loop.is_stopping;
    if (is_open && !was_stopped)
        stay_open(daemon, &signal_loop);
    else
        event_set_close(event_set, HALT_DROP);
    signal_loop_run_to_end(&signal_loop);
    service_close(daemon->service);
    auto_backup_stop(daemon->backup);
    if (event_set_failure(event_set))
        *error = *event_set_failure(event_set);
    return (is_open || was_stopped) && !event_set_failure(event_set);
}

static bool serve_store(Daemon *daemon, Store *store, Error *error) {
    Threads *threads = threads_reserve_descriptors(1, error) ? threads_open(store, error) : NULL;
    if (!threads)
        return false;
    EventSet *event_set = event_set_new(threads, daemon->database, true);
    bool done = serve_events(daemon, event_set, error);
    threads_close(threads);
    event_set_free(event_set);
    if (done)
        log_say("stopped");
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
    /* They stay held, so that a second Ctrl-C that comes too late is no failure of a clean stop. */
    close(daemon->signals);
    return done;
}

static ChallengePolicy challenge_policy(const Arguments *arguments) {
    if (arguments_have(arguments, "rated-challenges"))
        return CHALLENGES_RATED;
    return arguments_have(arguments, "challenges") ? CHALLENGES_UNRATED : CHALLENGES_OFF;
}

static bool serve(const Arguments *arguments, Error *error) {
    Daemon daemon = {arguments, arguments_database(arguments), .manager = systemd_find_manager()};
    bool done = (daemon.backup = auto_backup_new(arguments, error)) &&
                read_files(&daemon, false, error) &&
                (daemon.service = service_new(arguments, error)) && read_engines(&daemon, error);
    if (done) {
        service_replace_catalogue(daemon.service, daemon.engines);
        service_allow_challenges(daemon.service, challenge_policy(arguments));
    }
    done = done && serve_database(&daemon, error);
    auto_backup_free(daemon.backup);
    service_free(daemon.service);
    config_files_free(&daemon.files);
    return done;
}

const Subcommand serve_subcommand = {
    .name = "serve",
    .usage = "[FILE.ini|FOLDER]... [--db PATH] [--listen HOST:PORT] [--public-url URL]"
             " [--engines FILE.ini]... [--accept-changes] [--encoding NAME]"
             " [--challenges] [--rated-challenges]"
             " [--backups N] [--backup-every TIME] [--backup-folder FOLDER]",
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
              {"challenges", NULL, "members may challenge one another from their own pages"},
              {"rated-challenges", NULL, "the same, and those matches are rated"},
              ACCEPT_CHANGES_FLAG,
              ENCODING_FLAG,
              AUTO_BACKUP_FLAGS},
    .run = serve,
};
