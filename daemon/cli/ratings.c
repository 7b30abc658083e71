#include "register/ratings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/date.h"
#include "arbiter/support/memory.h"
#include "base/log.h"
#include "cli/cli.h"
#include "cli/report_flags.h"
#include "report/rating_list.h"

enum { MAX_RATING = 9999, MAX_DRIFT = 10000, MAX_GAMES = 1000000000 };

static bool read_number(const char *flag, const char *text, double least, double most,
                        double *number, Error *error) {
    char *end = NULL;
    *number = strtod(text, &end);
    return (end > text && !*end && *number >= least && *number <= most) ||
           error_set(error, ERROR_INPUT, "flag-needs-number", ARG_TEXT("flag", flag),
                     ARG_TEXT("value", text), ARG_NUMBER("least", least), ARG_NUMBER("most", most));
}

/* Without the flag, the number stays as it is. */
static bool read_flag(const Arguments *arguments, const char *flag, double least, double most,
                      double *number, Error *error) {
    const char *text = arguments_value(arguments, flag, NULL);
    return !text || read_number(flag, text, least, most, number, error);
}

static bool read_choice(const Arguments *arguments, const char *flag, const char *const *names,
                        int *choice, Error *error) {
    return !arguments_have(arguments, flag) ||
           arguments_choice(arguments, flag, names, NULL, choice, error);
}

static bool read_day(const char *text, int *day, Error *error) {
    Date date = 0;
    if (text && date_read(text, DAY_ORDER_UNKNOWN, &date) != DATE_VALID)
        return error_set(error, ERROR_INPUT, "flag-needs-date", ARG_TEXT("flag", "on"),
                         ARG_TEXT("value", text));
    *day = text ? date_day(date) : UNDATED;
    return true;
}

static bool read_options(const Arguments *arguments, RatingOptions *options, Error *error) {
    int method = (int)options->method;
    double least_games = 0;
    bool done = read_choice(arguments, "rule", rule_names, &options->rule, error) &&
                read_choice(arguments, "method", rating_method_names, &method, error) &&
                read_day(arguments_value(arguments, "on", NULL), &options->day, error) &&
                read_flag(arguments, "drift", 0, MAX_DRIFT, &options->drift, error) &&
                read_flag(arguments, "base", -MAX_RATING, MAX_RATING, &options->base, error) &&
                read_flag(arguments, "min-games", 0, MAX_GAMES, &least_games, error);
    options->method = (RatingMethod)method;
    options->least_games = done ? (int)ceil(least_games) : 0;
    return done;
}

/* A name may itself hold an equals sign. */
static bool read_anchor(const char *text, Anchor *anchor, Error *error) {
    const char *sign = strrchr(text, '=');
    if (!sign)
        return error_set(error, ERROR_INPUT, "flag-needs-value", ARG_TEXT("flag", "anchor"),
                         ARG_TEXT("value", "NAME=ELO"));
    anchor->name = mem_format("%.*s", (int)(sign - text), text);
    return read_number("anchor", sign + 1, -MAX_RATING, MAX_RATING, &anchor->elo, error);
}

static bool load_list(const char *database, const RatingOptions *options, RatingList *list,
                      Error *error) {
    Store *store = store_open(database, STORE_READ, error);
    bool done = store && store_begin(store, error) &&
                rating_list_load(store, options, list, error) && store_commit(store, error);
    store_close(store);
    return done;
}

static bool print_list(const Arguments *arguments, const RatingOptions *options, Error *error) {
    ReportFormat format = REPORT_TEXT;
    const char *language = NULL;
    RatingList list = {0};
    bool with_history = arguments_have(arguments, "history");
    bool done = report_flags_read(arguments, &format, &language, error) &&
                (!with_history || format == REPORT_JSON ||
                 error_set(error, ERROR_INPUT, "ratings-history-needs-json")) &&
                load_list(arguments_database(arguments), options, &list, error);
    if (done && with_history)
        rating_list_write_history(&list, stdout);
    else if (done)
        done = rating_list_write(&list, format, language, stdout, error);
    /* The other formats have room for the notes. */
    if (done && format == REPORT_CSV)
        log_sentences(&list.notes);
    rating_list_free(&list);
    return done;
}

static bool run_ratings(const Arguments *arguments, Error *error) {
    const char *const *texts = arguments_values(arguments, "anchor");
    int count = 0;
    while (texts[count])
        count++;
    Anchor *anchors = mem_new((size_t)count, sizeof *anchors);
    RatingOptions options = rating_options(ANY_RULE);
    options.anchors = anchors;
    options.anchor_count = count;
    bool done = read_options(arguments, &options, error);
    for (int i = 0; done && i < count; i++)
        done = read_anchor(texts[i], &anchors[i], error);
    done = done && print_list(arguments, &options, error);
    for (int i = 0; i < count; i++)
        free(anchors[i].name);
    free(anchors);
    return done;
}

const Subcommand ratings_subcommand = {
    .name = "ratings",
    .usage = "[--db PATH] [--rule RULE] [--on DATE] [--min-games N] [--format FORMAT] [FLAG...]",
    .summary = "Print the rating list of a database",
    .details = "It is computed from all rated games each time, so it follows every correction.",
    .flags = {DATABASE_FLAG,
              {"rule", "RULE", "only the tournaments of this rule (default: all)"},
              {"method", "METHOD", "whole-history or bayeselo (the default for engines alone)"},
              {"on", "DATE", "the list as it stood on that day (default: that of the last game)"},
              {"drift", "W2", "the variance of a day's change (default: 19.3 in renju, else 10.7)"},
              {"base", "ELO", "where a newcomer starts, or BayesElo's mean (default: 1600)"},
              {"anchor", "NAME=ELO", "shift his pool so that he has this rating; may be repeated"},
              {"min-games", "N", "list only those with this many games"},
              {"history", NULL, "in JSON, add each player's rating on each of his days"},
              REPORT_FORMAT_FLAG,
              LANGUAGE_FLAG},
    .run = run_ratings,
};
