#include "import/import.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "cli/cli.h"
#include "config/spelling.h"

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
        return error_input(error, "--name is needed: the tournament that the games go into");
    *name = spelling_to_name(given, error);
    return *name || error_prefix(error, "--name: ");
}

/* So that a slip in the only path leaves no empty database behind. */
static bool check_paths(char *const *paths, Error *error) {
    return paths[1] || access(paths[0], R_OK) == 0 ||
           error_input(error, "%s: cannot read it: %s", paths[0], strerror(errno));
}

static bool conclude(const char *name, const ImportCounts *counts, Error *error) {
    printf("%s: %d game%s added, %d already there\n", name, counts->added,
           counts->added == 1 ? "" : "s", counts->known);
    return !counts->bad ||
           error_input(error, "%d bad %s left out", counts->bad,
                       counts->bad == 1 ? "file or game was" : "files or games were");
}

static bool import_into(const char *database, const ImportRequest *request, Error *error) {
    Store *store = store_open(database, STORE_WRITE, error);
    ImportCounts counts = {0};
    bool done = store && import_run(store, request, &counts, error);
    store_close(store);
    return done && conclude(request->name, &counts, error);
}

static bool run_import(const Arguments *arguments, Error *error) {
    char **paths = NULL;
    int count = 0;
    do
        texts_add(&paths, mem_text(arguments_word(arguments, count)));
    while (arguments_word(arguments, ++count));
    char *name = NULL;
    ImportRequest request = {.paths = paths};
    bool done = read_name(arguments, &name, error) && read_rule(arguments, &request, error) &&
                check_paths(paths, error);
    request.name = name;
    done = done && import_into(arguments_database(arguments), &request, error);
    free(name);
    texts_free(paths);
    return done;
}

const Subcommand import_subcommand = {
    .name = "import",
    .usage = "[--db PATH] --name TOURNAMENT [--rule RULE] PATH...",
    .summary = "Read games that were played elsewhere",
    .details = "Each PATH is a .psq, SGF, jsonl or TRF file, under any name, or a folder of them.\n"
               "Every game is judged again. A bad file or game is named and the rest go in, with\n"
               "exit status 2. Importing the same games again adds nothing.",
    .min_words = 1,
    .max_words = ANY_NUMBER,
    .flags = {DATABASE_FLAG,
              {"name", "TOURNAMENT", "a new tournament, or one that was imported before"},
              {"rule", "RULE", "judge every game by this rule (default: the one its file names)"}},
    .run = run_import,
};
