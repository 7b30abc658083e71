#include "engine/wine.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "engine/engine.h"
#include "engine/folder.h"
#include "engine/helper_program.h"
#include "engine/keeper/prefix.h"

enum { OVERHEAD_MIB = 128 }; /* the wineserver and Windows' services; see docs/sandbox.md */

/* A missing DLL is worth hearing of. Nothing may open a window or wait for a click, as the offer to
 * install Mono and the debugger after a crash would. The template is made for this one user. */
static const char *const wine_variables[] = {
    "WINEDEBUG=-all,err+module",
    "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
    "DISPLAY=",
    "WAYLAND_DISPLAY=",
    "USER=engine",
};

static char **list_variables(char *const *later) {
    char **variables = NULL;
    for (int i = 0; i < COUNT_OF(wine_variables); i++)
        texts_add(&variables, mem_text(wine_variables[i]));
    texts_add_copies(&variables, (const char *const *)later);
    return variables;
}

static char *find_wine(const Engine *engine) {
    for (char **word = engine->words; *word && engine_is_interpreter(*word); word++)
        if (strcmp(path_name(*word), "wine") == 0 || strcmp(path_name(*word), "wine64") == 0)
            return strchr(*word, '/') ? mem_text(*word) : path_search(*word);
    return NULL;
}

static char *find_server(const char *wine) {
    char *beside = mem_format("%.*swineserver", (int)(path_name(wine) - wine), wine);
    if (access(beside, X_OK) == 0)
        return beside;
    free(beside);
    return mem_text("wineserver");
}

static char *run(char *const *words, char *const *more_variables, Error *error) {
    char **variables = list_variables(more_variables);
    char *output = helper_program_run(
        &(Launch){.directory = "/", .program = words[0], .words = words, .variables = variables},
        error);
    texts_free(variables);
    return output;
}

/* The registry is on disk only once the server has ended. */
static bool boot(char *wine, const char *template, Error *error) {
    char *server = find_server(wine);
    char *prefix = mem_format("WINEPREFIX=%s", template);
    char *words[] = {"/bin/sh", "-c", "\"$0\" wineboot --init && \"$1\" -w", wine, server, NULL};
    char *output = run(words, (char *[]){prefix, NULL}, error);
    bool booted = output || error_wrap(error, "wine-cannot-boot", ARG_TEXT("path", template));
    free(output);
    free(prefix);
    free(server);
    return booted;
}

/* The mark comes last, so a template without it was cut short, and is made again. */
static bool make_template(char *wine, const char *folder, int lock, Error *error) {
    static const char mark[] = PREFIX_TEMPLATE "/" PREFIX_READY;
    if (faccessat(lock, mark, F_OK, 0) == 0)
        return true;
    log_say("making-wine-prefix", ARG_TEXT("folder", folder));
    char *template = path_join(folder, PREFIX_TEMPLATE);
    folder_empty(template);
    bool made = boot(wine, template, error);
    if (made && (syncfs(lock) != 0 || mknodat(lock, mark, S_IFREG | S_IRUSR, 0) != 0))
        made = error_set(error, ERROR_SYSTEM, "cannot-write-wine-prefix",
                         ARG_TEXT("path", template), ARG_TEXT("why", strerror(errno)));
    free(template);
    return made;
}

static bool ensure_template(char *wine, const char *folder, Error *error) {
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool ready = lock >= 0 && flock(lock, LOCK_EX) == 0
                     ? make_template(wine, folder, lock, error)
                     : error_set(error, ERROR_SYSTEM, "cannot-lock-wine-prefix",
                                 ARG_TEXT("path", folder), ARG_TEXT("why", strerror(errno)));
    if (lock >= 0)
        close(lock);
    return ready;
}

/* Each version has its own, for another would update the template at every start. */
static char *make_folder(char *wine, const char *root, Error *error) {
    char *version = run((char *[]){wine, "--version", NULL}, (char *[]){NULL}, error);
    if (!version) {
        error_wrap(error, "wine-does-not-run", ARG_TEXT("path", wine));
        return NULL;
    }
    char *identity = mem_format("%s %s", version, wine);
    char *folder = folder_make_for(root, identity, error);
    free(identity);
    free(version);
    return folder;
}

static bool check_no_prefix(const Pairs *env, Error *error) {
    return !pairs_find(env, "WINEPREFIX") || error_set(error, ERROR_INPUT, "wine-prefix-given");
}

bool wine_prepare(Engine *engine, const char *root, Error *error) {
    char *wine = find_wine(engine);
    if (!wine)
        return true;
    bool ready = check_no_prefix(&engine->settings->env, error) &&
                 (engine->wine_folder = make_folder(wine, root, error)) &&
                 ensure_template(wine, engine->wine_folder, error);
    free(wine);
    char **variables = list_variables(engine->variables);
    texts_free(engine->variables);
    engine->variables = variables;
    engine->overhead += (int64_t)OVERHEAD_MIB * MIB;
    return ready;
}
