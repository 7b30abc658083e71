#include "engine/confine.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/path.h"
#include "engine/sandbox/sandbox.h"
#include "engine/wine.h"

char *confine_anchor(const char *path, Error *error) {
    const char *name = path_name(path);
    char *folder = mem_format("%.*s.", (int)(name - path), path);
    char *real = realpath(folder, NULL);
    char *anchored = real ? path_join(real, name) : NULL;
    if (!real)
        error_set(error, ERROR_INPUT, "cannot-find-folder-of", ARG_TEXT("path", path),
                  ARG_TEXT("why", strerror(errno)));
    free(real);
    free(folder);
    return anchored;
}

bool confine_engine(Engine *engine, const ConfineContext *context, Error *error) {
    char *database = confine_anchor(context->database, error);
    if (!database)
        return false;
    ConfineContext anchored = *context;
    anchored.database = database;
    char *wine_root = mem_format("%s.wine", database);
    bool confined = wine_prepare(engine, wine_root, error) &&
                    (!engine->settings->sandbox || sandbox_wrap(engine, &anchored, error));
    free(wine_root);
    free(database);
    return confined;
}
