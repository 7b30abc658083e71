#include "import/import.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/texts.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/cli.h"
#include "command/control/remote.h"
#include "command/control/socket.h"
#include "config/spelling.h"
#include "import/transfer.h"
#include "report/values.h"
#include "words/words.h"

static bool read_given(const Arguments *arguments, GivenSettings *given, Error *error) {
    for (const char *const *word = arguments_values(arguments, "set"); *word; word++)
        if (!given_read(given, *word, error))
            return false;
    if (!arguments_have(arguments, "rule"))
        return true;
    int rule = 0;
    given->has_rule = arguments_choice(arguments, "rule", rule_names, NULL, &rule, error);
    given->rule = (Rule)rule;
    return given->has_rule;
}

static bool read_name(const Arguments *arguments, char **name, Error *error) {
    const char *given = arguments_value(arguments, "name", NULL);
    *name = given ? spelling_to_name(given, error) : NULL;
    return !given || *name || error_wrap(error, "in", ARG_TEXT("place", "--name"));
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

static bool has_daemon(const char *database) {
    Error ignored;
    char *path = socket_path(database, &ignored);
    int descriptor = path ? socket_connect(path) : -1;
    free(path);
    return descriptor >= 0 && close(descriptor) == 0;
}

/* The notes become the daemon's, since only its database has the register. */
static bool hand_over(const char *database, const char *staging, ImportedTournament *tournament,
                      Error *error) {
    int status = 0;
    json_t *request = json_pack("{ss so ss}", "command", "import", "file", value_text(staging),
                                "name", tournament->name);
    json_t *answer = remote_ask(database, request, &status, error);
    bool done = answer && remote_check(status, answer, error);
    const json_t *notes = json_object_get(answer, "note_sentences");
    sentences_free(&tournament->notes);
    for (size_t i = 0; i < json_array_size(notes); i++)
        words_read_sentence(json_array_get(notes, i), sentences_append(&tournament->notes));
    json_decref(answer);
    json_decref(request);
    return done;
}

static bool hand_to_daemon(const char *database, const char *staging, ImportOutcome *outcome,
                           Error *error) {
    LogProgress progress = {0};
    int count = 0;
    for (; count < outcome->count; count++) {
        if (log_progress_is_due(&progress))
            log_progress(&progress, "import-progress-daemon", ARG_NUMBER("done", count),
                         ARG_NUMBER("all", outcome->count));
        if (!hand_over(database, staging, &outcome->tournaments[count], error))
            break;
    }
    log_set_status("");
    if (count && count < outcome->count)
        error_wrap(error, "import-cut-short");
    return count == outcome->count;
}

static bool import_beside_daemon(const char *path, ImportRequest request, ImportOutcome *outcome,
                                 Error *error) {
    char *staging_path = NULL;
    Store *database = request.database = store_open(path, STORE_READ, error);
    Store *staging = database ? staging_open(database, &staging_path, error) : NULL;
    bool done = staging && store_begin(database, error) &&
                import_into(staging, database, request, outcome, error);
    if (database)
        store_rollback(database);
    done = done && hand_to_daemon(path, staging_path, outcome, error);
    store_discard_staging(staging);
    store_close(database);
    free(staging_path);
    return done;
}

#define print(...) print_code(CODE_AND_ARGUMENTS(__VA_ARGS__))

static void print_sentence(const Sentence *sentence) {
    Buffer text = {0}, printable = {0};
    words_add(&text, words_terminal_language(), sentence);
    text_add_lines(&printable, "", text.data, text.length);
    fputs(buffer_text(&printable), stdout);
    buffer_free(&printable);
    buffer_free(&text);
}

static void print_code(const char *code, const Argument *arguments) {
    Sentence sentence;
    sentence_pack(&sentence, code, arguments);
    print_sentence(&sentence);
}

/* Among several, most players return in each, and one note at the end says who did. */
static void print_tournament(const ImportedTournament *tournament, bool is_alone) {
    print("import-counts", ARG_TEXT("tournament", tournament->name),
          ARG_NUMBER("count", tournament->added), ARG_NUMBER("known", tournament->known));
    if (tournament->rejudged)
        print("import-rejudged", ARG_NUMBER("count", tournament->rejudged));
    if (tournament->events > 1 && tournament->ranks_by_elo)
        print("import-pool", ARG_NUMBER("events", tournament->events));
    for (int i = 0; i < tournament->notes.count; i++) {
        const Sentence *note = &tournament->notes.items[i];
        if (is_alone || strcmp(sentence_code(note), "returning-members") != 0)
            print_sentence(note);
    }
}

static bool conclude(const ImportOutcome *outcome, Error *error) {
    int added = 0, known = 0;
    for (int i = 0; i < outcome->count; i++) {
        print_tournament(&outcome->tournaments[i], outcome->count == 1);
        added += outcome->tournaments[i].added;
        known += outcome->tournaments[i].known;
    }
    if (outcome->count > 1)
        print("import-totals", ARG_NUMBER("tournaments", outcome->count),
              ARG_NUMBER("count", added), ARG_NUMBER("known", known));
    for (int i = 0; i < outcome->notes.count; i++)
        print_sentence(&outcome->notes.items[i]);
    return !outcome->bad ||
           error_set(error, ERROR_INPUT, "import-left-out", ARG_NUMBER("count", outcome->bad));
}

static bool import_games(const char *database, const ImportRequest *request, Error *error) {
    ImportOutcome outcome = {0};
    Error refusal;
    Store *store = store_open(database, STORE_WRITE, &refusal);
    bool done = false;
    if (store)
        done = import_into(store, store, *request, &outcome, error);
    else if (has_daemon(database))
        done = import_beside_daemon(database, *request, &outcome, error);
    else
        *error = refusal;
    store_close(store);
    done = done && conclude(&outcome, error);
    import_outcome_free(&outcome);
    return done;
}

static bool run_import(const Arguments *arguments, Error *error) {
    char *name = NULL;
    ImportRequest request = {.sources = {.paths = arguments_words(arguments),
                                         .encoding = arguments_encoding(arguments),
                                         .flips = arguments_have(arguments, "flip")}};
    bool done = read_name(arguments, &name, error) &&
                read_given(arguments, &request.given, error) &&
                check_paths(request.sources.paths, error);
    request.name = name;
    done = done && import_games(arguments_database(arguments), &request, error);
    settings_free(&request.given.settings);
    free(name);
    return done;
}

const Subcommand import_subcommand = {
    .name = "import",
    .usage = "[--db PATH] [--name TOURNAMENT] [--set KEY=VALUE]... [--rule RULE] [--flip] "
             "[--encoding NAME] PATH...",
    .summary = "Read games and results from elsewhere",
    .details =
        "Each PATH is a .psq, SGF, jsonl, PGN or TRF file, results in a CSV or an .xlsx, or\n"
        "a folder of them. Every game is judged again. A bad file, row or game is named and\n"
        "the rest go in, with exit status 2. Importing the same games again adds nothing,\n"
        "but applies --set, --rule and --flip. It works while a daemon holds the database.",
    .min_words = 1,
    .max_words = ANY_NUMBER,
    .flags = {DATABASE_FLAG,
              {"name", "TOURNAMENT", "put all in this one (default: a tournament for each event)"},
              {"set", "KEY=VALUE",
               "what the files lack, such as date, season, rank_by or players=people"},
              {"rule", "RULE", "judge every game by this rule (default: the one its file names)"},
              FLIP_FLAG,
              ENCODING_FLAG},
    .run = run_import,
};
