#include "report/report.h"

#include "cli/cli.h"
#include "cli/report_flags.h"
#include "report/season.h"

static bool print_report(const Arguments *arguments, ReportFormat format, const char *language,
                         Error *error) {
    const char *season = arguments_value(arguments, "season", NULL);
    if (season && arguments_word(arguments, 0))
        return error_set(error, ERROR_INPUT, "season-or-tournament");
    Store *store = store_open(arguments_database(arguments), STORE_READ, error);
    TournamentId id = 0;
    bool done =
        store && (season ? season_write(store, season, format, language, stdout, error)
                         : store_pick_tournament(store, arguments_word(arguments, 0), &id, error) &&
                               report_write(store, id, format, language, stdout, error));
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
    .usage = "[--db PATH] [TOURNAMENT | --season NAME] [--format text|json|csv|markdown|html|xlsx] "
             "[--lang en|vi]",
    .summary = "Print a tournament's standings and matches, or a season's table",
    .details = "It works while the tournament is being played. TOURNAMENT may be left out where\n"
               "the database holds only one. HTML is one file to publish or print, with a board\n"
               "that replays every game: gomokud report --format html > results.html",
    .max_words = 1,
    .flags = {DATABASE_FLAG,
              {"season", "NAME", "in place of a tournament"},
              REPORT_FORMAT_FLAG,
              LANGUAGE_FLAG},
    .run = run_report,
};
