#include <stdlib.h>
#include <unistd.h>

#include "arbiter/support/texts.h"
#include "base/log.h"
#include "base/path.h"
#include "cli/cli.h"
#include "cli/report_flags.h"
#include "config/spelling.h"
#include "site/publish.h"
#include "words/words.h"

typedef struct {
    const char *path;
    SiteStyle style;
    SiteFolder *folder;
    PublishedFiles files;
} Publication;

static bool publish_snapshot(Publication *job, Store *store, Error *error) {
    SiteRatings ratings = {0};
    Site site = {0};
    if (isatty(STDERR_FILENO))
        log_set_status(phrase_say(words_terminal_language(), "publish-rating").text);
    bool done = store_begin(store, error) && site_ratings_load(store, &ratings, error) &&
                site_load(store, &ratings, &site, error) &&
                site_publish(&site, job->style, job->folder, &job->files, error) &&
                store_commit(store, error);
    log_set_status("");
    site_free(&site);
    site_ratings_free(&ratings);
    return done;
}

static bool tell_outcome(const Publication *job, Error *error) {
    for (char **name = job->files.left_alone; name && *name; name++)
        log_say("publish-left-alone", ARG_TEXT("folder", job->path), ARG_TEXT("name", *name));
    char *front = path_join(job->path, ADDRESS_FRONT);
    Buffer line = {0};
    words_say(&line, words_terminal_language(), "publish-done", ARG_TEXT("path", front),
              ARG_NUMBER("written", job->files.outcomes[FILE_WRITTEN]),
              ARG_NUMBER("unchanged", job->files.outcomes[FILE_UNCHANGED]),
              ARG_NUMBER("removed", job->files.removed));
    puts(line.data);
    buffer_free(&line);
    free(front);
    return !job->files.outcomes[FILE_NOT_OURS] ||
           error_set(error, ERROR_REFUSED, "publish-incomplete",
                     ARG_NUMBER("count", job->files.outcomes[FILE_NOT_OURS]));
}

/* Whoever uploads the whole folder would hand out the database and the key of its links. */
static void warn_of_database(const char *folder, const char *database) {
    char *outer = realpath(folder, NULL), *inner = realpath(database, NULL);
    if (outer && inner && path_holds(outer, inner))
        log_say("publish-holds-database", ARG_TEXT("folder", folder), ARG_TEXT("path", database));
    free(outer);
    free(inner);
}

static bool publish(Publication *job, const char *database, Error *error) {
    Store *store = store_open(database, STORE_READ, error);
    bool done = store && (job->folder = site_folder_open(job->path, error)) &&
                publish_snapshot(job, store, error) && tell_outcome(job, error);
    if (job->folder)
        warn_of_database(job->path, database);
    texts_free(job->files.left_alone);
    site_folder_close(job->folder);
    store_close(store);
    return done;
}

static bool run_publish(const Arguments *arguments, Error *error) {
    Publication job = {.path = arguments_value(arguments, "out", "")};
    if (!*job.path)
        return error_set(error, ERROR_INPUT, "publish-needs-folder");
    if (!report_flags_read_language(arguments, &job.style.language, error))
        return false;
    const char *given = arguments_value(arguments, "title", NULL);
    char *title = given ? spelling_to_name(given, error) : NULL;
    if (given && !title)
        return error_wrap(error, "in", ARG_TEXT("place", "--title"));
    job.style.title = title;
    bool done = publish(&job, arguments_database(arguments), error);
    free(title);
    return done;
}

const Subcommand publish_subcommand = {
    .name = "publish",
    .usage = "[--db PATH] --out FOLDER [--lang en|vi] [--title TEXT]",
    .summary = "Write a website of all events, seasons, ratings and players",
    .details = "The site starts at FOLDER/index.html, and works from any web host or a USB stick.\n"
               "Run it again after each event: only files that have changed are written, and no\n"
               "file that gomokud did not write is touched.",
    .flags = {DATABASE_FLAG,
              {"out", "FOLDER", "where the site goes"},
              LANGUAGE_FLAG,
              {"title", "TEXT", "the site's name, such as your club's (default: Results)"}},
    .run = run_publish,
};
