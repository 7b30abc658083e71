#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/cores.h"
#include "base/log.h"
#include "cli/cli.h"
#include "cli/service.h"
#include "cli/steward.h"
#include "cli/stop.h"
#include "command/catalogue.h"
#include "engine/process.h"

typedef struct {
    const char *database;
    Service *service;
    int file_count; /* 0 once the club has them */
    Config **files;
    int signals;
} Daemon;

static bool load_files(Daemon *daemon, const Arguments *arguments, Error *error) {
    for (const char *path; (path = arguments_word(arguments, daemon->file_count));) {
        Config *config = config_load(path, (const char *[]){NULL}, error);
        if (!config)
            return false;
        daemon->files = mem_append(daemon->files, daemon->file_count, sizeof(Config *));
        daemon->files[daemon->file_count++] = config;
    }
    return true;
}

static bool declare_engines(const Daemon *daemon, const Arguments *arguments, Error *error) {
    Catalogue *catalogue = service_catalogue(daemon->service);
    for (const char *const *path = arguments_values(arguments, "engines"); *path; path++)
        if (!catalogue_load(catalogue, *path, error))
            return false;
    for (int i = 0; i < daemon->file_count; i++)
        catalogue_add_config(catalogue, daemon->files[i]);
    return true;
}

static bool open_club(Daemon *daemon, Club *club, Error *error) {
    if (!service_open(daemon->service, club, error))
        return false;
    int count = daemon->file_count;
    daemon->file_count = 0;
    return club_restore(club, daemon->files, count, error);
}

static bool serve_club(Daemon *daemon, Club *club, Error *error) {
    Steward steward;
    steward_begin(&steward, club, daemon->signals);
    bool is_open = open_club(daemon, club, error);
    bool was_stopped = steward.is_stopping;
    if (is_open && !was_stopped)
        service_start(daemon->service);
    else
        club_close(club, HALT_DROP);
    steward_see_out(&steward);
    service_close(daemon->service);
    if (club_failure(club))
        *error = *club_failure(club);
    return (is_open || was_stopped) && !club_failure(club);
}

static bool serve_store(Daemon *daemon, Store *store, Error *error) {
    Hall *hall = hall_reserve_descriptors(1, error) ? hall_open(store, cores_count(), error) : NULL;
    if (!hall)
        return false;
    Club *club = club_new(hall, daemon->database);
    bool done = serve_club(daemon, club, error);
    hall_close(hall);
    club_free(club);
    if (done)
        log_line("Stopped. The same command goes on from here.");
    return done;
}

static bool serve_database(Daemon *daemon, Error *error) {
    process_prepare_signals();
    daemon->signals = stop_hold_signals(error);
    if (daemon->signals < 0)
        return false;
    Store *store = store_open(daemon->database, STORE_WRITE, error);
    bool done = store && serve_store(daemon, store, error);
    store_close(store);
    stop_release_signals(daemon->signals);
    return done;
}

static bool serve(const Arguments *arguments, Error *error) {
    Daemon daemon = {.database = arguments_database(arguments)};
    bool done = load_files(&daemon, arguments, error) &&
                (daemon.service = service_new(arguments, error)) &&
                declare_engines(&daemon, arguments, error) && serve_database(&daemon, error);
    service_free(daemon.service);
    for (int i = 0; i < daemon.file_count; i++)
        config_free(daemon.files[i]);
    free(daemon.files);
    return done;
}

const Subcommand serve_subcommand = {
    .name = "serve",
    .usage = "[FILE.ini...] [--db PATH] [--listen HOST:PORT] [--public-url URL]"
             " [--engines FILE.ini]...",
    .summary = "Keep running, with pages for players, spectators and the organiser",
    .details =
        "The files' tournaments start at once, and those of an earlier `serve` go on. More\n"
        "are added on the organiser's page or with `gomokud ctl`. For phones on the same\n"
        "Wi-Fi, use --listen 0.0.0.0:8719. The first Ctrl-C or SIGTERM keeps people's games\n"
        "for later and lets the engines' finish; the second drops those too.",
    .max_words = ANY_NUMBER,
    .flags = {DATABASE_FLAG,
              LISTEN_FLAG,
              PUBLIC_URL_FLAG,
              {"engines", "FILE.ini", "engines that the organiser's page may offer"}},
    .run = serve,
};
