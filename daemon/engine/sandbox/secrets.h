/* What a sandbox must not show. What the engine's own folder holds of it is refused, and what lies
 * among the system's files or an interpreter's is hidden where it can be. */
#pragma once

#include "engine/engine.h"
#include "engine/sandbox/view.h"

/* What is near an engine and must be kept from it. All of it is borrowed for the call. */
typedef struct {
    const char *database; /* its path, as the organiser gave it */
    const char *tournament_name, *tournament_file;
    Engine *const *engines; /* all of the tournament's, located; a null among them is skipped */
    int engine_count;
} SandboxContext;

/* The database's path in the context must be absolute. */
bool secrets_keep(View *view, const Engine *engine, const SandboxContext *context, Error *error);
/* `folder`, which the command writes in, has no links in its path. */
bool secrets_keep_from_command(View *view, char *folder, const char *database,
                               const char *tournament_file, Error *error);
