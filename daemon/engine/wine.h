/* Windows programs. A prefix takes Wine seconds and hundreds of megabytes, so one template is made
 * for a database, and each process's keeper makes a light copy of it (keeper/prefix.h). */
#pragma once

#include "engine/engine.h"

/* If the engine runs through Wine: sees to the template under `root`, and sets the engine's
 * wine_folder, variables and overhead. */
bool wine_prepare(Engine *engine, const char *root, Error *error);
