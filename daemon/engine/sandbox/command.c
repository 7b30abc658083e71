#include "engine/sandbox/command.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "engine/helper_program.h"
#include "engine/sandbox/bubblewrap.h"
#include "engine/sandbox/needs.h"
#include "engine/sandbox/secrets.h"

bool sandbox_check(Error *error) {
    char *bwrap = bubblewrap_find(error);
    bool works = bwrap && bubblewrap_try(bwrap, true, error);
    free(bwrap);
    return works;
}

static char *resolve(const char *path, Error *error) {
    char *real = realpath(path, NULL);
    if (!real)
        error_set(error, ERROR_SYSTEM, "cannot-find-folder-of", ARG_TEXT("path", path),
                  ARG_TEXT("why", strerror(errno)));
    return real;
}

static char **write_words(const SandboxCommand *command, const char *bwrap, const View *view,
                          const char *folder, const char *input) {
    char **variables = NULL;
    for (const Pair *pair = command->env.items; pair < command->env.items + command->env.count;
         pair++)
        texts_add(&variables, mem_format("%s=%s", pair->key, pair->value));
    char **words = bubblewrap_begin(bwrap, view, folder, variables);
    BUBBLEWRAP_ADD(&words, "--chdir", BUBBLEWRAP_PRIVATE);
    if (input)
        BUBBLEWRAP_ADD(&words, "--ro-bind", input, SANDBOX_INPUT);
    bubblewrap_end(&words, view, command->words);
    texts_free(variables);
    return words;
}

/* bubblewrap's command line, for texts_free(). */
static char **wrap(const SandboxCommand *command, char *folder, Error *error) {
    View view = {0};
    needs_show_system(&view);
    needs_show_search_path(&view, &command->env);
    char *bwrap = NULL, *database = NULL, *input = NULL;
    bool is_safe =
        (bwrap = bubblewrap_find(error)) &&
        (database = path_resolve_folder(command->database, error)) &&
        (!command->input || (input = resolve(command->input, error))) &&
        secrets_keep_from_command(&view, folder, database, command->tournament_file, error);
    char **words = is_safe ? write_words(command, bwrap, &view, folder, input) : NULL;
    if (!is_safe)
        error->kind = ERROR_SYSTEM;
    free(input);
    free(database);
    free(bwrap);
    view_free(&view);
    return words;
}

/* Only bubblewrap and the init write to the keeper's standard error. */
static bool judge(const SandboxCommand *command, const KeeperReport *ending, Error *error) {
    if (ending->cause == EXIT_CAUSE_EXITED && ending->status == 0)
        return true;
    if (ending->cause == EXIT_CAUSE_OVER_CPU_TIME)
        return error_set(error, ERROR_INPUT, "sandbox-command-over-cpu-time",
                         ARG_NUMBER("seconds", (double)command->cpu_time / 1000));
    if (ending->cause == EXIT_CAUSE_KILLED)
        return command->is_cancelled && atomic_load(command->is_cancelled)
                   ? error_set(error, ERROR_SYSTEM, "sandbox-command-cancelled")
                   : error_set(error, ERROR_INPUT, "sandbox-command-too-slow",
                               ARG_NUMBER("seconds", (double)command->time / 1000));
    helper_program_went_well(ending, error);
    if (ending->tail_length || ending->cause == EXIT_CAUSE_UNKNOWN)
        error->kind = ERROR_SYSTEM;
    return false;
}

static bool run(const SandboxCommand *command, char *const *words, const char *folder,
                Buffer *output, Error *error) {
    Launch launch = {.directory = "/",
                     .program = words[0],
                     .words = words,
                     .memory_limit = command->memory + BUBBLEWRAP_OVERHEAD_MIB * MIB,
                     .placement.pinned_to = command->cores,
                     .private_folder = folder,
                     .sandbox = {.is_on = true,
                                 .disk = command->disk,
                                 .processes = command->processes,
                                 .cpu_ms = command->cpu_time,
                                 .is_command = true}};
    HelperLimits limits = {(int)command->time, command->log_size, command->is_cancelled};
    KeeperReport ending;
    return helper_program_watch(&launch, limits, output, &ending, error) &&
           judge(command, &ending, error);
}

bool sandbox_run(const SandboxCommand *command, char **log, Error *error) {
    assert(command->cpu_time && command->time && command->memory && command->disk &&
           command->processes);
    Buffer output = {0}, lines = {0};
    char *folder = resolve(command->folder, error);
    char **words = folder ? wrap(command, folder, error) : NULL;
    bool succeeded = words && run(command, words, folder, &output, error);
    text_add_lines(&lines, "", buffer_text(&output), output.length);
    *log = mem_text(buffer_text(&lines));
    buffer_free(&lines);
    buffer_free(&output);
    texts_free(words);
    free(folder);
    return succeeded;
}
