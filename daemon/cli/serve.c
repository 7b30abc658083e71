#include "base/cores.h"
#include "base/log.h"
#include "cli/cli.h"
#include "cli/notice.h"
#include "cli/service.h"
#include "cli/steward.h"
#include "cli/stop.h"
#include "command/catalogue.h"
#include "engine/process.h"

typedef struct {
    const Arguments *arguments;
    const char *database;
    Manager manager;
    Service *service;
    Programme programme; /* as it was at the start */
    int signals;
} Daemon;

static bool read_programme(Daemon *daemon, Error *error) {
    for (const char *const *path = arguments_words(daemon->arguments); *path; path++)
        if (!programme_read(&daemon->programme, *path, error))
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

static void offer_playing_engines(const Daemon *daemon, const Club *club) {
    for (int i = 0; i < club_count(club); i++)
        catalogue_add_config(service_catalogue(daemon->service),
                             director_contest(club_director(club, i))->config);
}

static void reload(const Daemon *daemon, Club *club) {
    Error mistake;
    Programme programme = {0};
    for (const char *const *path = arguments_words(daemon->arguments); *path; path++)
        if (!programme_read(&programme, *path, &mistake))
            log_error(&mistake);
    club_extend(club, &programme);
    programme_free(&programme);
    if (!declare_engines(daemon, &mistake))
        log_error(&mistake);
    offer_playing_engines(daemon, club);
    log_line("Reloaded.");
}

static void stay_open(const Daemon *daemon, Steward *steward) {
    offer_playing_engines(daemon, steward->club);
    service_start(daemon->service);
    notice_ready(&daemon->manager);
    while (steward_await_reload(steward)) {
        notice_reloading(&daemon->manager);
        reload(daemon, steward->club);
        notice_ready(&daemon->manager);
    }
    /* Not as soon as `ctl drain` is given: systemd would cut the games short at its timeout. */
    notice_stopping(&daemon->manager);
}

static bool serve_club(Daemon *daemon, Club *club, Error *error) {
    Steward steward;
    steward_begin(&steward, club, daemon->signals);
    steward.reloads = true;
    bool is_open = service_open(daemon->service, club, error) &&
                   club_restore(club, &daemon->programme,
                                arguments_have(daemon->arguments, "accept-changes"), error);
    bool was_stopped = steward.is_stopping;
    if (is_open && !was_stopped)
        stay_open(daemon, &steward);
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
    Daemon daemon = {arguments, arguments_database(arguments), .manager = notice_find_manager()};
    bool done = read_programme(&daemon, error) &&
                (daemon.service = service_new(arguments, error)) &&
                declare_engines(&daemon, error) && serve_database(&daemon, error);
    service_free(daemon.service);
    programme_free(&daemon.programme);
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
