#include "report/report.h"

#include "cli/cli.h"

static bool run_report(const Arguments *arguments, Error *error) {
    int format = 0;
    if (!arguments_choice(arguments, "format", report_format_names, "text", &format, error))
        return false;
    Store *store = store_open(arguments_database(arguments), STORE_READ, error);
    TournamentId id = 0;
    bool done = store && store_pick_tournament(store, arguments_word(arguments, 0), &id, error) &&
                report_write(store, id, (ReportFormat)format, stdout, error);
    store_close(store);
    return done;
}

const Subcommand report_subcommand = {
    .name = "report",
    .usage = "[--db PATH] [TOURNAMENT] [--format text|json|csv|markdown|html]",
    .summary = "Print a tournament's standings and matches",
    .details = "It works while the tournament is being played. TOURNAMENT may be left out where\n"
               "the database holds only one. HTML is one file to publish or print, with a board\n"
               "that replays every game: gomokud report --format html > results.html",
    .max_words = 1,
    .flags = {DATABASE_FLAG,
              {"format", "FORMAT", "text (the default), json, csv, markdown or html"}},
    .run = run_report,
};
