#include "report/report.h"

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "cli/cli.h"
#include "words/words.h"

/* For texts_free(). */
static char **language_tags(void) {
    char **tags = NULL;
    json_t *languages = words_languages();
    for (void *at = json_object_iter(languages); at; at = json_object_iter_next(languages, at))
        texts_add(&tags, mem_text(json_object_iter_key(at)));
    json_decref(languages);
    return tags;
}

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
    char **languages = language_tags();
    int format = 0, language = 0;
    bool done =
        arguments_choice(arguments, "format", report_format_names, "text", &format, error) &&
        arguments_choice(arguments, "lang", (const char *const *)languages, ENGLISH, &language,
                         error) &&
        print_report(arguments, (ReportFormat)format, languages[language], error);
    texts_free(languages);
    return done;
}

const Subcommand report_subcommand = {
    .name = "report",
    .usage = "[--db PATH] [TOURNAMENT] [--format text|json|csv|markdown|html] [--lang en|vi]",
    .summary = "Print a tournament's standings and matches",
    .details = "It works while the tournament is being played. TOURNAMENT may be left out where\n"
               "the database holds only one. HTML is one file to publish or print, with a board\n"
               "that replays every game: gomokud report --format html > results.html",
    .max_words = 1,
    .flags = {DATABASE_FLAG,
              {"format", "FORMAT", "text (the default), json, csv, markdown or html"},
              {"lang", "LANGUAGE", "of text, markdown and html: en (the default) or vi"}},
    .run = run_report,
};
