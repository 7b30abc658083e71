#include "engine/engine.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "arbiter/support/texts.h"
#include "base/file.h"
#include "base/path.h"
#include "config/option/command.h"
#include "config/option/option.h"
#include "engine/submitted.h"

/* From a command as the organiser wrote it to the files that it means. */

/* Programs that run the engine but are not it. */
static const char *const interpreters[] = {
    "python", "python[23]*", "pypy*", "java", "node",    "nodejs", "deno",     "perl",
    "ruby",   "php",         "lua*",  "mono", "dotnet",  "wine",   "wine64",   "sh",
    "bash",   "dash",        "env",   "nice", "taskset", "stdbuf", "valgrind",
};

/* What runs a file that the system cannot run by itself. */
static const struct {
    const char *pattern, *program, *option;
} runners[] = {
    {"*.py", "python3", NULL},
    {"*.jar", "java", "-jar"},
    {"*.exe", "wine", NULL},
};

bool engine_is_interpreter(const char *path) {
    for (int i = 0; i < COUNT_OF(interpreters); i++)
        if (fnmatch(interpreters[i], path_name(path), 0) == 0)
            return true;
    return false;
}

static char *file_in(const char *folder, const char *word) {
    char *path = folder ? path_join(folder, word) : NULL;
    if (path && path_is_file(path))
        return path;
    free(path);
    return NULL;
}

static char *find_file(const Engine *engine, const char *folder, const char *word) {
    char *path = file_in(folder, word);
    return path ? path : file_in(engine->settings->directory, word);
}

/* So that `pbrain-sparring` is found in a build folder just as it is once installed. */
static char *beside_gomokud(const char *name) {
    char *self = realpath("/proc/self/exe", NULL);
    char *folder = self ? path_folder(self) : NULL;
    char *path = file_in(folder, name);
    free(folder);
    free(self);
    return path;
}

static char *find_program(const Engine *engine, const char *word, const char *folder,
                          Error *error) {
    bool is_bare = !strchr(word, '/');
    char *path = is_bare ? path_search(word) : NULL;
    if (path || (path = find_file(engine, folder, word)) ||
        (is_bare && (path = beside_gomokud(word))))
        return path;
    char *expected = path_join(folder, word);
    if (is_bare)
        error_set(error, ERROR_INPUT, "no-such-program", ARG_TEXT("program", word),
                  ARG_TEXT("folder", folder));
    else
        error_set(error, ERROR_INPUT, "no-program-file", ARG_TEXT("path", expected));
    free(expected);
    return NULL;
}

/* An author is not told where his files are kept. */
static const char *path_to_tell(const Engine *engine, const char *path) {
    return engine->files && path_holds(engine->files, path) ? path + strlen(engine->files) + 1
                                                            : path;
}

/* Puts an interpreter first, if the program needs one. */
static bool add_runner(Engine *engine, const char *program, Error *error) {
    for (int i = 0; i < COUNT_OF(runners); i++) {
        if (fnmatch(runners[i].pattern, program, FNM_CASEFOLD) != 0 || path_is_runnable(program))
            continue;
        char *runner = path_search(runners[i].program);
        if (!runner)
            return error_set(error, ERROR_INPUT, "interpreter-not-on-path",
                             ARG_TEXT("path", path_to_tell(engine, program)),
                             ARG_TEXT("program", runners[i].program));
        texts_add(&engine->words, runner);
        if (runners[i].option)
            texts_add(&engine->words, mem_text(runners[i].option));
        return true;
    }
    return access(program, X_OK) == 0 || error_set(error, ERROR_INPUT, "program-not-runnable",
                                                   ARG_TEXT("path", path_to_tell(engine, program)));
}

/* The engine runs in a folder of its own, so a word that names a file beside the tournament file,
 * and none in that folder, is made absolute. */
static char *locate_word(const Engine *engine, const char *folder, const char *word) {
    char *at_home = file_in(engine->directory, word);
    char *beside = !at_home && strpbrk(word, "./") ? file_in(folder, word) : NULL;
    free(at_home);
    return beside ? beside : mem_text(word);
}

/* Whether the word can only be meant for the interpreter itself. The value of an option is, unless
 * the option gives the code to run. */
static bool is_for_interpreter(const char *word, const char *before) {
    static const char *const code_options[] = {"-c", "-e", "-m", "-cp", "-classpath", NULL};
    return word[0] == '-' || engine_is_interpreter(word) || !word[strspn(word, "0123456789,-x")] ||
           (strchr(word, '=') && !strchr(word, ' ')) ||
           (before[0] == '-' && names_find(code_options, before) < 0);
}

/* Returns which word names the engine's own file. Any later file is just an argument, perhaps a
 * log. */
static int find_own_file(Engine *engine, char *const *command, const char *folder,
                         const char *program) {
    for (int i = 1; engine_is_interpreter(program) && command[i]; i++) {
        if (!engine_is_interpreter(command[i]) &&
            (engine->own_file = find_file(engine, folder, command[i])))
            return i;
        if (!is_for_interpreter(command[i], command[i - 1]))
            break;
    }
    engine->own_file = mem_text(program);
    return 0;
}

static char *choose_directory(const Engine *engine, const char *folder) {
    if (engine->settings->directory)
        return mem_text(engine->settings->directory);
    return engine_is_interpreter(engine->own_file) ? mem_text(folder)
                                                   : path_folder(engine->own_file);
}

/* Fills in the engine's words, own file and directory. Relative paths start at `folder`. */
static bool locate(Engine *engine, char *const *command, const char *folder, Error *error) {
    char *program = find_program(engine, command[0], folder, error);
    if (!program || !add_runner(engine, program, error)) {
        free(program);
        return false;
    }
    int own_word = find_own_file(engine, command, folder, program);
    engine->directory = choose_directory(engine, folder);
    texts_add(&engine->words, program);
    for (int i = 1; command[i]; i++)
        texts_add(&engine->words, i == own_word ? mem_text(engine->own_file)
                                                : locate_word(engine, folder, command[i]));
    return true;
}

/* The engine. */

/* The organiser's own come last, so they win. */
static char **list_variables(const Config *config, const EngineConfig *settings) {
    char **variables = NULL;
    /* The protocol has no number for two of the rules, and some engines choke on an unknown INFO.
     */
    texts_add(&variables, mem_format("GOMOKUD_RULE=%s", rule_names[config->game.rule]));
    for (int i = 0; i < settings->env.count; i++)
        texts_add(&variables,
                  mem_format("%s=%s", settings->env.items[i].key, settings->env.items[i].value));
    return variables;
}

static Engine *make(const Config *config, const PlayerConfig *player, char *const *command,
                    const char *files, Error *error) {
    Engine *engine = mem_new(1, sizeof *engine);
    engine->files = mem_text(files);
    engine->name = player->name;
    engine->settings = &player->engine;
    engine->time = player->time;
    engine->config = config_share(config);
    engine->dialect = player->engine.swap2;
    engine->variables = list_variables(config, &player->engine);
    if (locate(engine, command, config->folder, error)) {
        stat(engine->own_file, &engine->own_status);
        return engine;
    }
    engine_free(engine);
    return NULL;
}

Engine *engine_new(const Config *config, const PlayerConfig *player, Error *error) {
    if (player->engine.command)
        return make(config, player, player->engine.command, NULL, error);
    error_set(error, ERROR_INPUT, "engine-is-submitted");
    return NULL;
}

Engine *engine_of_files(const Config *config, const PlayerConfig *player, const char *files,
                        Error *error) {
    submitted_hold(files);
    char **command = submitted_command(files, &config->game, error);
    Engine *engine = command ? make(config, player, command, files, error) : NULL;
    if (!command) /* or else the engine has taken the hold over */
        submitted_release(files);
    texts_free(command);
    return engine;
}

Engine *engine_share(Engine *engine) {
    if (engine)
        engine->sharers++;
    return engine;
}

void engine_free(Engine *engine) {
    if (!engine || engine->sharers-- > 0)
        return;
    config_free(engine->config);
    if (engine->files)
        submitted_release(engine->files);
    free(engine->files);
    free(engine->about);
    free(engine->own_file);
    free(engine->directory);
    free(engine->wine_folder);
    free(engine->private_folder);
    texts_free(engine->words);
    texts_free(engine->variables);
    free(engine);
}

bool engine_is_unchanged(const Engine *engine, Error *error) {
    const struct stat *then = &engine->own_status;
    struct stat now;
    return (stat(engine->own_file, &now) == 0 && now.st_size == then->st_size &&
            now.st_mtim.tv_sec == then->st_mtim.tv_sec &&
            now.st_mtim.tv_nsec == then->st_mtim.tv_nsec) ||
           error_set(error, ERROR_SYSTEM, "engine-file-changed",
                     ARG_TEXT("path", engine->own_file));
}

/* Engines spend what they are told on their tables, and their code and stacks come on top. */
int64_t engine_memory_limit(const Engine *engine) {
    int64_t told = engine->settings->memory;
    return told ? told + told / 10 + 16 * MIB + engine->overhead : 0;
}

void engine_add_settings(const Engine *found, const char *name, const Settings *all,
                         Settings *rows) {
    if (found) {
        Buffer command = {0};
        command_write(&command, found->words);
        settings_add(rows, name, "command", buffer_text(&command));
        settings_add(rows, name, "directory", found->directory);
        buffer_free(&command);
    }
    for (const Setting *row = all->items; row < all->items + all->count; row++) {
        const Option *option =
            strcmp(row->player, name) == 0 ? option_find(SECTION_ENGINE, row->key) : NULL;
        if (option && option->scope == SCOPE_ENGINE &&
            !(found && (strcmp(row->key, "command") == 0 || strcmp(row->key, "directory") == 0)))
            settings_add(rows, name, row->key, row->value);
    }
}
