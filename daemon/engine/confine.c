#include "engine/confine.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/file.h"
#include "base/path.h"
#include "engine/folder.h"
#include "engine/keeper/prefix.h"
#include "engine/sandbox/bubblewrap.h"
#include "engine/sandbox/needs.h"
#include "engine/sandbox/secrets.h"
#include "engine/wine.h"

/* `sandbox = yes`: the bubblewrap command line that an engine runs under. */

enum { WINE_THREADS = 64 }; /* of the wineserver and Windows' services */

/* The prefix has relative links into the template, so the two stay side by side. */
static void add_wine(char ***words, const char *wine_folder) {
    char *template = path_join(wine_folder, PREFIX_TEMPLATE);
    const char *inside = "/wine/" PREFIX_TEMPLATE;
    BUBBLEWRAP_ADD(words, "--ro-bind", template, inside, "--bind", PREFIX_PLACEHOLDER,
                   "/wine/prefix", "--setenv", "WINEPREFIX", "/wine/prefix", "--setenv", "TMPDIR",
                   "/wine/prefix");
    free(template);
}

static SandboxTerms terms_of(const Engine *engine) {
    static _Atomic uint64_t last_id;
    const EngineConfig *settings = engine->settings;
    int overhead = settings->processes && engine->wine_folder ? WINE_THREADS : 0;
    return (SandboxTerms){.is_on = true,
                          .id = ++last_id,
                          .disk = settings->disk,
                          .processes = settings->processes + overhead};
}

static void wrap(Engine *engine, const char *bwrap, const View *view) {
    char **words = bubblewrap_begin(bwrap, view, engine->private_folder, engine->variables);
    BUBBLEWRAP_ADD(&words, "--chdir");
    texts_add(&words, view_place(view, engine->directory));
    if (engine->wine_folder)
        add_wine(&words, engine->wine_folder);
    bubblewrap_end(&words, view, engine->words);
    texts_free(engine->words);
    engine->words = words;
    texts_free(engine->variables);
    engine->variables = NULL;
    engine->sandbox = terms_of(engine);
    engine->told_folder = engine->wine_folder ? "Z:\\private" : BUBBLEWRAP_PRIVATE;
    engine->overhead += (int64_t)BUBBLEWRAP_OVERHEAD_MIB * MIB;
}

static char *make_private_folder(const Engine *engine, const SandboxContext *context,
                                 Error *error) {
    char *root = mem_format("%s" FOLDER_PRIVATE_SUFFIX, context->database);
    char *tournament = folder_make_for(root, context->tournament_name, error);
    char *private = tournament ? folder_make_for(tournament, engine->name, error) : NULL;
    free(tournament);
    free(root);
    return private;
}

static bool wrap_in_view(Engine *engine, const char *bwrap, const SandboxContext *context,
                         Error *error) {
    View view = {0};
    needs_show_system(&view);
    needs_show_engine(&view, engine, engine->config->folder);
    bool is_safe = secrets_keep(&view, engine, context, error) &&
                   (engine->private_folder = make_private_folder(engine, context, error));
    if (is_safe)
        wrap(engine, bwrap, &view);
    view_free(&view);
    return is_safe;
}

/* Wraps the engine's words, and makes its private folder. The database's path must be absolute. */
static bool sandbox_wrap(Engine *engine, const SandboxContext *context, Error *error) {
    char *bwrap = bubblewrap_find(error);
    bool wrapped = bwrap && bubblewrap_try(bwrap, engine->settings->disk != 0, error) &&
                   wrap_in_view(engine, bwrap, context, error);
    free(bwrap);
    return wrapped;
}

bool confine_engine(Engine *engine, const SandboxContext *context, Error *error) {
    char *database = path_resolve_folder(context->database, error);
    if (!database)
        return false;
    SandboxContext resolved = *context;
    resolved.database = database;
    char *wine_root = mem_format("%s.wine", database);
    bool confined = wine_prepare(engine, wine_root, error) &&
                    (!engine->settings->sandbox || sandbox_wrap(engine, &resolved, error));
    free(wine_root);
    free(database);
    return confined;
}
