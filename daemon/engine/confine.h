/* Getting ready what an engine runs inside: its sandbox, and Wine's prefix. It blocks, for seconds
 * if a prefix has to be made. */
#pragma once

#include "engine/engine.h"
#include "engine/sandbox/secrets.h"

/* Call it once all the engines are located, and before any is started. A failure must stop the run,
 * whatever `broken` says. */
bool confine_engine(Engine *engine, const SandboxContext *context, Error *error);
