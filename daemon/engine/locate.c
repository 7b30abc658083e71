#include "engine/locate.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "arbiter/support/texts.h"
#include "base/path.h"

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

bool locate_is_interpreter(const char *path) {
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

char *locate_on_path(const char *name) {
    const char *search = getenv("PATH");
    char *folders = mem_text(search ? search : "/usr/local/bin:/usr/bin:/bin");
    char *found = NULL, *rest = folders;
    for (const char *folder; !found && (folder = strsep(&rest, ":"));) {
        found = folder[0] == '/' ? file_in(folder, name) : NULL;
        if (found && access(found, X_OK) != 0) {
            free(found);
            found = NULL;
        }
    }
    free(folders);
    return found;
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
    char *path = is_bare ? locate_on_path(word) : NULL;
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

/* Puts an interpreter first, if the program needs one. */
static bool add_runner(Engine *engine, const char *program, Error *error) {
    for (int i = 0; i < COUNT_OF(runners); i++) {
        if (fnmatch(runners[i].pattern, program, FNM_CASEFOLD) != 0 || path_is_runnable(program))
            continue;
        char *runner = locate_on_path(runners[i].program);
        if (!runner)
            return error_set(error, ERROR_INPUT, "interpreter-not-on-path",
                             ARG_TEXT("path", program), ARG_TEXT("program", runners[i].program));
        texts_add(&engine->words, runner);
        if (runners[i].option)
            texts_add(&engine->words, mem_text(runners[i].option));
        return true;
    }
    return access(program, X_OK) == 0 ||
           error_set(error, ERROR_INPUT, "program-not-runnable", ARG_TEXT("path", program));
}

/* The engine runs in a folder of its own, so a word that names a file beside the tournament file,
 * and none in that folder, is made absolute. */
static char *anchor_word(const Engine *engine, const char *folder, const char *word) {
    char *at_home = file_in(engine->directory, word);
    char *beside = !at_home && strpbrk(word, "./") ? file_in(folder, word) : NULL;
    free(at_home);
    return beside ? beside : mem_text(word);
}

/* Whether the word can only be meant for the interpreter itself. The value of an option is, unless
 * the option gives the code to run. */
static bool is_for_interpreter(const char *word, const char *before) {
    static const char *const code_options[] = {"-c", "-e", "-m", "-cp", "-classpath", NULL};
    return word[0] == '-' || locate_is_interpreter(word) || !word[strspn(word, "0123456789,-x")] ||
           (strchr(word, '=') && !strchr(word, ' ')) ||
           (before[0] == '-' && names_find(code_options, before) < 0);
}

/* Returns which word names the engine's own file. Any later file is just an argument, perhaps a
 * log. */
static int find_own_file(Engine *engine, char *const *command, const char *folder,
                         const char *program) {
    for (int i = 1; locate_is_interpreter(program) && command[i]; i++) {
        if (!locate_is_interpreter(command[i]) &&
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
    return locate_is_interpreter(engine->own_file) ? mem_text(folder)
                                                   : path_folder(engine->own_file);
}

bool locate_engine(Engine *engine, char *const *command, const char *folder, Error *error) {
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
                                                : anchor_word(engine, folder, command[i]));
    return true;
}
