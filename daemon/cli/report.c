#include "report/report.h"

#include "cli/cli.h"
#include "cli/report_flags.h"

static bool print_report(const Arguments *arguments, ReportFormat format, const char *language,
                         Error *error) {
    Store *store = store_open(arguments_database(arguments), STORE_READ, error);
    TournamentId id = 0;
    bool done = store && store_pick_tournament(store, arguments_word(arguments, 0), &id, error) &&
                report_write(store, id, format, language, stdout, error);
    store_close(store);
    return done;
}

static bool run_report(const Arguments *arguments, Error *error) {
    ReportFormat format;
    const char *language;
    return report_flags_read(arguments, &format, &language, error) &&
           print_report(arguments, format, language, error);
}

const Subcommand report_subcommand = {
    .name = "report",
    .usage = "[--db PATH] [TOURNAMENT] [--format text|json|csv|markdown|html|xlsx] [--lang en|vi]",
    .summary = "Print a tournament's standings and matches",
    .details = "It works while the tournament is being played. TOURNAMENT may be left out where\n"
               "the database holds only one. HTML is one file to publish or print, with a board\n"
               "that replays every game: gomokud report --format html > results.html",
    .max_words = 1,
    .flags = {DATABASE_FLAG, REPORT_FORMAT_FLAG, LANGUAGE_FLAG},
    .run = run_report,
};
