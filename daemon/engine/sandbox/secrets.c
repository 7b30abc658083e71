#include "engine/sandbox/secrets.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "engine/locate.h"
#include "engine/submitted.h"

typedef struct {
    View *view;
    char *own_folder, *own_file;
    Error *error;
} Audit;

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

static bool is_outside_own_folder(const Audit *audit, const char *real, const Sentence *what) {
    return !view_holds(audit->own_folder, real) ||
           error_set(audit->error, ERROR_INPUT, "secret-in-engine-folder",
                     ARG_TEXT("folder", audit->own_folder), ARG_SENTENCE("what", what),
                     ARG_TEXT("path", real));
}

/* A folder that holds the engine itself cannot be hidden. */
static bool hide(const Audit *audit, const char *path, const Sentence *what) {
    char *real = path ? realpath(path, NULL) : NULL;
    if (!real)
        return true;
    bool kept = is_outside_own_folder(audit, real, what);
    if (view_shows(audit->view, real) && !is_common_folder(real) &&
        !view_holds(real, audit->own_folder) && !view_holds(real, audit->own_file))
        texts_add(&audit->view->hidden, real);
    else
        free(real);
    return kept;
}

/* Files come and go beside the database, so no mask would hold. It may not exist yet. */
static bool keep_out_of_view(const Audit *audit, const char *path, const Sentence *what) {
    char *real = realpath(path, NULL);
    const char *paths[] = {path, real ? real : path};
    bool kept = true;
    for (int i = 0; kept && i < COUNT_OF(paths); i++)
        kept = is_outside_own_folder(audit, paths[i], what) &&
               (!view_shows(audit->view, paths[i]) ||
                error_set(audit->error, ERROR_INPUT, "secret-in-view", ARG_SENTENCE("what", what),
                          ARG_TEXT("path", paths[i])));
    free(real);
    return kept;
}

static bool keep_database(const Audit *audit, const char *database) {
    static const struct {
        const char *suffix, *code;
    } parts[] = {
        {"", "secret-database"},
        {"-wal", "secret-database-log"},
        {"-shm", "secret-database-index"},
        {".key", "secret-key-file"},
        {".sock", "secret-socket"},
        {CONFINE_PRIVATE_SUFFIX, "secret-private-folders"},
        {SUBMITTED_SUFFIX, "secret-submissions"},
    };
    bool kept = true;
    for (int i = 0; kept && i < COUNT_OF(parts); i++) {
        char *path = mem_format("%s%s", database, parts[i].suffix);
        Sentence what;
        sentence_set(&what, parts[i].code);
        kept = keep_out_of_view(audit, path, &what);
        free(path);
    }
    return kept;
}

static bool keep_home(const Audit *audit) {
    char room[4096];
    struct passwd entry, *user = NULL;
    getpwuid_r(geteuid(), &entry, room, sizeof room, &user);
    Sentence what;
    sentence_set(&what, "secret-home");
    return hide(audit, getenv("HOME"), &what) &&
           (!user || is_common_folder(user->pw_dir) || hide(audit, user->pw_dir, &what));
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
static bool keep_other(const Audit *audit, const Engine *engine, const Engine *other) {
    bool has_file = !locate_is_interpreter(other->own_file);
    bool is_twin = has_file ? leads_to(other->own_file, audit->own_file)
                            : !engine->files && have_same_words(engine->settings->command,
                                                                other->settings->command);
    Sentence what;
    sentence_set(&what, "secret-engine", ARG_TEXT("engine", other->name));
    return (is_twin || !has_file || hide(audit, other->own_file, &what)) &&
           ((is_twin && leads_to(other->directory, audit->own_folder)) ||
            hide(audit, other->directory, &what));
}

static bool keep_organisers(const Audit *audit, const char *database, const char *tournament_file) {
    Sentence file;
    sentence_set(&file, "secret-tournament-file");
    return keep_database(audit, database) && keep_home(audit) &&
           hide(audit, tournament_file, &file);
}

static bool keep_all(const Audit *audit, const Engine *engine, const ConfineContext *context) {
    bool kept = keep_organisers(audit, context->database, context->tournament_file);
    for (int i = 0; kept && i < context->engine_count; i++) {
        const Engine *other = context->engines[i];
        kept = !other || other == engine || keep_other(audit, engine, other);
    }
    return kept;
}

bool secrets_keep(View *view, const Engine *engine, const ConfineContext *context, Error *error) {
    Audit audit = {view, realpath(engine->directory, NULL), realpath(engine->own_file, NULL),
                   error};
    bool kept = audit.own_folder && audit.own_file
                    ? keep_all(&audit, engine, context)
                    : error_set(error, ERROR_INPUT, "no-engine-folder",
                                ARG_TEXT("folder", engine->directory));
    free(audit.own_folder);
    free(audit.own_file);
    return kept;
}

bool secrets_keep_from_command(View *view, char *folder, const char *database,
                               const char *tournament_file, Error *error) {
    return keep_organisers(&(Audit){view, folder, folder, error}, database, tournament_file);
}
