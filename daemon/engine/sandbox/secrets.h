/* What a sandbox must not show. What the engine's own folder holds of it is refused, and what lies
 * among the system's files or an interpreter's is hidden where it can be. */
#pragma once

#include "engine/confine.h"
#include "engine/sandbox/view.h"

/* The database's path in the context must be absolute. */
bool secrets_keep(View *view, const Engine *engine, const ConfineContext *context, Error *error);
/* `folder`, which the command writes in, has no links in its path. */
bool secrets_keep_from_command(View *view, char *folder, const char *database,
                               const char *tournament_file, Error *error);
