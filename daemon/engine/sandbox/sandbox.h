/* `sandbox = yes`: the bubblewrap command line that an engine runs under. */
#pragma once

#include "engine/confine.h"

/* Wraps the engine's words, and makes its private folder. The database's path must be absolute. */
bool sandbox_wrap(Engine *engine, const ConfineContext *context, Error *error);
