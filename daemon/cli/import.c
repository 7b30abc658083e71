#include "import/import.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/texts.h"
#include "base/text.h"
#include "cli/cli.h"
#include "command/remote.h"
#include "command/socket.h"
#include "config/spelling.h"
#include "import/staging.h"
#include "report/values.h"
#include "words/words.h"

static bool read_rule(const Arguments *arguments, ImportRequest *request, Error *error) {
    int rule = 0;
    request->has_rule = arguments_have(arguments, "rule");
    if (request->has_rule && !arguments_choice(arguments, "rule", rule_names, NULL, &rule, error))
        return false;
    request->rule = (Rule)rule;
    return true;
}

static bool read_name(const Arguments *arguments, char **name, Error *error) {
    const char *given = arguments_value(arguments, "name", NULL);
    if (!given)
        return error_set(error, ERROR_INPUT, "import-needs-name");
    *name = spelling_to_name(given, error);
    return *name || error_wrap(error, "in", ARG_TEXT("place", "--name"));
}

/* So that a slip in the only path leaves no empty database behind. */
static bool check_paths(const char *const *paths, Error *error) {
    if (paths[1] || access(paths[0], R_OK) == 0)
        return true;
    error_set(error, ERROR_INPUT, "file-unreadable", ARG_TEXT("why", strerror(errno)));
    return error_wrap(error, "in", ARG_TEXT("place", paths[0]));
}

static void add_files_of(const Store *store, char ***files) {
    char **own = store_files(store);
    texts_add_copies(files, (const char *const *)own);
    texts_free(own);
}

/* `database` may be `store` itself. Neither's files are taken for games. */
static bool import_into(Store *store, const Store *database, ImportRequest request,
                        ImportOutcome *outcome, Error *error) {
    char **skipped = NULL;
    add_files_of(store, &skipped);
    add_files_of(database, &skipped);
    request.sources.skipped = skipped;
    bool done = import_run(store, &request, outcome, error);
    texts_free(skipped);
    return done;
}

static bool import_alone(Store *store, const ImportRequest *request, ImportOutcome *outcome,
                         json_t *notes, Error *error) {
    bool done = import_into(store, store, *request, outcome, error);
    for (int i = 0; i < outcome->notes.count; i++)
        json_array_append_new(notes, words_sentence_value(&outcome->notes.items[i]));
    return done;
}

static bool has_daemon(const char *database) {
    Error ignored;
    char *path = socket_path(database, &ignored);
    int descriptor = path ? socket_connect(path) : -1;
    free(path);
    return descriptor >= 0 && close(descriptor) == 0;
}

static bool hand_to_daemon(const char *database, const char *staging, json_t *notes, Error *error) {
    int status = 0;
    json_t *request = json_pack("{ss so}", "command", "import", "file", value_text(staging));
    json_t *answer = remote_ask(database, request, &status, error);
    bool done = answer && remote_check(status, answer, error);
    json_array_extend(notes, json_object_get(answer, "note_sentences"));
    json_decref(answer);
    json_decref(request);
    return done;
}

/* The notes are the daemon's, since only its database has the register. */
static bool import_beside_daemon(const char *path, const ImportRequest *request,
                                 ImportOutcome *outcome, json_t *notes, Error *error) {
    char *staging_path = NULL;
    Store *database = store_open(path, STORE_READ, error);
    Store *staging = database ? staging_open(database, request->name, &staging_path, error) : NULL;
    bool done = staging && import_into(staging, database, *request, outcome, error) &&
                (!outcome->is_kept || hand_to_daemon(path, staging_path, notes, error));
    store_discard_staging(staging);
    store_close(database);
    free(staging_path);
    return done;
}

static bool conclude(const char *name, const ImportOutcome *outcome, const json_t *notes,
                     Error *error) {
    const char *language = words_terminal_language();
    Buffer text = {0}, printable = {0};
    words_say(&text, language, "import-counts", ARG_TEXT("tournament", name),
              ARG_NUMBER("count", outcome->added), ARG_NUMBER("known", outcome->known));
    if (outcome->rejudged) {
        buffer_add_char(&text, '\n');
        words_say(&text, language, "import-rejudged", ARG_NUMBER("count", outcome->rejudged));
    }
    if (outcome->events > 1) {
        buffer_add_char(&text, '\n');
        words_say(&text, language, "import-pool", ARG_NUMBER("events", outcome->events));
    }
    for (size_t i = 0; i < json_array_size(notes); i++) {
        buffer_add_char(&text, '\n');
        words_add_value(&text, language, json_array_get(notes, i));
    }
    text_add_lines(&printable, "", text.data, text.length);
    fputs(buffer_text(&printable), stdout);
    buffer_free(&printable);
    buffer_free(&text);
    return !outcome->bad ||
           error_set(error, ERROR_INPUT, "import-left-out", ARG_NUMBER("count", outcome->bad));
}

static bool import_games(const char *database, const ImportRequest *request, Error *error) {
    ImportOutcome outcome = {0};
    json_t *notes = json_array();
    Error refusal;
    Store *store = store_open(database, STORE_WRITE, &refusal);
    bool done = false;
    if (store)
        done = import_alone(store, request, &outcome, notes, error);
    else if (has_daemon(database))
        done = import_beside_daemon(database, request, &outcome, notes, error);
    else
        *error = refusal;
    store_close(store);
    done = done && conclude(request->name, &outcome, notes, error);
    sentences_free(&outcome.notes);
    json_decref(notes);
    return done;
}

static bool run_import(const Arguments *arguments, Error *error) {
    char *name = NULL;
    ImportRequest request = {.sources = {.paths = arguments_words(arguments),
                                         .encoding = arguments_encoding(arguments),
                                         .flips = arguments_have(arguments, "flip")}};
    bool done = read_name(arguments, &name, error) && read_rule(arguments, &request, error) &&
                check_paths(request.sources.paths, error);
    request.name = name;
    done = done && import_games(arguments_database(arguments), &request, error);
    free(name);
    return done;
}

const Subcommand import_subcommand = {
    .name = "import",
    .usage = "[--db PATH] --name TOURNAMENT [--rule RULE] [--flip] [--encoding NAME] PATH...",
    .summary = "Read games that were played elsewhere",
    .details = "Each PATH is a .psq, SGF, jsonl or TRF file, under any name, or a folder of them.\n"
               "Every game is judged again. A bad file or game is named and the rest go in, with\n"
               "exit status 2. Importing the same games again adds nothing, but applies --rule\n"
               "and --flip to them. It works while a daemon holds the database.",
    .min_words = 1,
    .max_words = ANY_NUMBER,
    .flags = {DATABASE_FLAG,
              {"name", "TOURNAMENT", "a new tournament, or one that was imported before"},
              {"rule", "RULE", "judge every game by this rule (default: the one its file names)"},
              FLIP_FLAG,
              ENCODING_FLAG},
    .run = run_import,
};
