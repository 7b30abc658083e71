#include "engine/sandbox/secrets.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/path.h"
#include "engine/engine.h"
#include "engine/folder.h"
#include "engine/submitted.h"

typedef struct {
    View *view;
    char *own_folder, *own_file;
    Error *error;
} SecretsCheck;

/* Some accounts have such a folder for a home, and an installed engine runs in one. */
static bool is_common_folder(const char *path) {
    static const char *const folders[] = {
        "/usr",       "/usr/bin",       "/usr/sbin",       "/usr/games", "/usr/lib", "/usr/share",
        "/usr/local", "/usr/local/bin", "/usr/local/sbin", "/bin",       "/sbin",
    };
    for (int i = 0; i < COUNT_OF(folders); i++)
        if (strcmp(folders[i], path) == 0)
            return true;
    return false;
}

static bool is_outside_own_folder(const SecretsCheck *check, const char *real,
                                  const Sentence *what) {
    return !path_holds(check->own_folder, real) ||
           error_set(check->error, ERROR_INPUT, "secret-in-engine-folder",
                     ARG_TEXT("folder", check->own_folder), ARG_SENTENCE("what", what),
                     ARG_TEXT("path", real));
}

/* A folder that holds the engine itself cannot be hidden. */
static bool hide(const SecretsCheck *check, const char *path, const Sentence *what) {
    char *real = path ? realpath(path, NULL) : NULL;
    if (!real)
        return true;
    bool kept = is_outside_own_folder(check, real, what);
    if (view_shows(check->view, real) && !is_common_folder(real) &&
        !path_holds(real, check->own_folder) && !path_holds(real, check->own_file))
        texts_add(&check->view->hidden, real);
    else
        free(real);
    return kept;
}

/* Files come and go beside the database, so no mask would hold. It may not exist yet. */
static bool keep_out_of_view(const SecretsCheck *check, const char *path, const Sentence *what) {
    char *real = realpath(path, NULL);
    const char *paths[] = {path, real ? real : path};
    bool kept = true;
    for (int i = 0; kept && i < COUNT_OF(paths); i++)
        kept = is_outside_own_folder(check, paths[i], what) &&
               (!view_shows(check->view, paths[i]) ||
                error_set(check->error, ERROR_INPUT, "secret-in-view", ARG_SENTENCE("what", what),
                          ARG_TEXT("path", paths[i])));
    free(real);
    return kept;
}

static bool keep_database(const SecretsCheck *check, const char *database) {
    static const struct {
        const char *suffix, *code;
    } parts[] = {
        {"", "secret-database"},
        {"-wal", "secret-database-log"},
        {"-shm", "secret-database-index"},
        {".key", "secret-key-file"},
        {".sock", "secret-socket"},
        {FOLDER_PRIVATE_SUFFIX, "secret-private-folders"},
        {SUBMITTED_SUFFIX, "secret-submissions"},
    };
    bool kept = true;
    for (int i = 0; kept && i < COUNT_OF(parts); i++) {
        char *path = mem_format("%s%s", database, parts[i].suffix);
        Sentence what;
        sentence_set(&what, parts[i].code);
        kept = keep_out_of_view(check, path, &what);
        free(path);
    }
    return kept;
}

static bool keep_home(const SecretsCheck *check) {
    char room[4096];
    struct passwd entry, *user = NULL;
    getpwuid_r(geteuid(), &entry, room, sizeof room, &user);
    Sentence what;
    sentence_set(&what, "secret-home");
    return hide(check, getenv("HOME"), &what) &&
           (!user || is_common_folder(user->pw_dir) || hide(check, user->pw_dir, &what));
}

static bool leads_to(const char *path, const char *real) {
    char *end = realpath(path, NULL);
    bool is_same = end && strcmp(end, real) == 0;
    free(end);
    return is_same;
}

static bool have_same_words(char *const *words, char *const *others) {
    for (; *words && *others && strcmp(*words, *others) == 0; words++)
        others++;
    return !*words && !*others;
}

/* With `python3 -m NAME` the own file is only Python, which is no secret and tells no two apart. */
static bool keep_other(const SecretsCheck *check, const Engine *engine, const Engine *other) {
    bool has_file = !engine_is_interpreter(other->own_file);
    bool is_twin = has_file ? leads_to(other->own_file, check->own_file)
                            : !engine->files && have_same_words(engine->settings->command,
                                                                other->settings->command);
    Sentence what;
    sentence_set(&what, "secret-engine", ARG_TEXT("engine", other->name));
    return (is_twin || !has_file || hide(check, other->own_file, &what)) &&
           ((is_twin && leads_to(other->directory, check->own_folder)) ||
            hide(check, other->directory, &what));
}

static bool keep_organisers(const SecretsCheck *check, const char *database,
                            const char *tournament_file) {
    Sentence file;
    sentence_set(&file, "secret-tournament-file");
    return keep_database(check, database) && keep_home(check) &&
           hide(check, tournament_file, &file);
}

static bool keep_all(const SecretsCheck *check, const Engine *engine,
                     const SandboxContext *context) {
    bool kept = keep_organisers(check, context->database, context->tournament_file);
    for (int i = 0; kept && i < context->engine_count; i++) {
        const Engine *other = context->engines[i];
        kept = !other || other == engine || keep_other(check, engine, other);
    }
    return kept;
}

bool secrets_keep(View *view, const Engine *engine, const SandboxContext *context, Error *error) {
    SecretsCheck check = {view, realpath(engine->directory, NULL), realpath(engine->own_file, NULL),
                          error};
    bool kept = check.own_folder && check.own_file
                    ? keep_all(&check, engine, context)
                    : error_set(error, ERROR_INPUT, "no-engine-folder",
                                ARG_TEXT("folder", engine->directory));
    free(check.own_folder);
    free(check.own_file);
    return kept;
}

bool secrets_keep_from_command(View *view, char *folder, const char *database,
                               const char *tournament_file, Error *error) {
    return keep_organisers(&(SecretsCheck){view, folder, folder, error}, database, tournament_file);
}
