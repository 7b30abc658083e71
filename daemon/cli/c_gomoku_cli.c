/* The flags become a tournament, `run` plays it, and compat/ tells of it as c-gomoku-cli would. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/path.h"
#include "cli/cli.h"
#include "cli/compat/output.h"
#include "cli/compat/translate.h"
#include "cli/run.h"
#include "engine/folder.h"
#include "engine/process.h"

typedef struct {
    CompatFlags flags;
    char **names;
    char *scratch; /* the folder of the database, if the games are not to be kept */
    CompatOutput *output;
} CompatRun;

static bool begin(void *context, const Event *event, Error *error) {
    CompatRun *run = context;
    run->output = compat_output_new(&run->flags, run->names, event, error);
    return run->output != NULL;
}

static void game_assigned(void *context, int table, const GameRecord *record) {
    compat_output_assigned(((CompatRun *)context)->output, table, record);
}

static bool game_finished(void *context, const GameRecord *record, Error *error) {
    return compat_output_finished(((CompatRun *)context)->output, record, error);
}

static bool end(void *context, Error *error) {
    return compat_output_end(((CompatRun *)context)->output, error);
}

static void remove_scratch(void *context) {
    const CompatRun *run = context;
    if (run->scratch && folder_empty(run->scratch))
        remove(run->scratch);
}

/* To free(). */
static char *choose_database(CompatRun *run, Error *error) {
    if (run->flags.database)
        return mem_text(run->flags.database);
    const char *folder = getenv("TMPDIR");
    run->scratch = path_join(folder && *folder ? folder : "/tmp", "gomokud-XXXXXX");
    if (mkdtemp(run->scratch))
        return path_join(run->scratch, "gomokud.db");
    error_set(error, ERROR_SYSTEM, "compat-cannot-write", ARG_TEXT("path", run->scratch),
              ARG_TEXT("why", strerror(errno)));
    return NULL;
}

/* Those errors advise flags that only `run` has. */
static void explain_changes(const char *database, Error *error) {
    const char *code = sentence_code(&error->sentence);
    if (strcmp(code, "changes-not-accepted") == 0 || strcmp(code, "changes-impossible") == 0)
        error_set(error, ERROR_REFUSED, "compat-flags-changed", ARG_TEXT("path", database));
}

static bool play(CompatRun *run, const Config *config, Error *error) {
    char *database = choose_database(run, error);
    if (!database)
        return false;
    RunOutput output = {run, begin, game_assigned, game_finished, end, remove_scratch};
    bool done = run_config(config_share(config), database, &output, error);
    if (!done)
        explain_changes(database, error);
    remove_scratch(run);
    free(database);
    return done;
}

static bool print_ini(const Draft *draft) {
    Buffer text = {0};
    draft_write_ini(draft, &text);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
    return true;
}

static bool translate_and_play(CompatRun *run, Error *error) {
    Draft draft;
    Config *config = compat_translate(&run->flags, &draft, &run->names, error)
                         ? config_build(&draft, error)
                         : NULL;
    bool done = config && (run->flags.prints_ini ? print_ini(&draft) : play(run, config, error));
    config_free(config);
    draft_free(&draft);
    return done;
}

static bool run_flags(const Arguments *arguments, Error *error) {
    CompatRun run = {0};
    process_prepare_signals();
    bool done = compat_flags_read(&run.flags, arguments_words(arguments), error) &&
                translate_and_play(&run, error);
    compat_flags_free(&run.flags);
    texts_free(run.names);
    free(run.scratch);
    return done;
}

const Subcommand c_gomoku_cli_subcommand = {
    .name = "c-gomoku-cli",
    .usage = "[-each OPTION...] -engine OPTION... -engine OPTION... [FLAG...] [-db PATH] [-ini]",
    .summary = "Play engines with the flags, output and files of c-gomoku-cli",
    .details =
        "A link to gomokud that is called c-gomoku-cli does the same. With -db the games are\n"
        "kept, and a stopped run goes on. -ini only prints the event as a tournament file.",
    .reads_own_flags = true,
    .min_words = 1,
    .max_words = ANY_NUMBER,
    .run = run_flags,
};
