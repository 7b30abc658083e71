/* What an engine needs in view: the system, its interpreters, and its own files. */
#pragma once

#include "engine/engine.h"
#include "engine/sandbox/view.h"

void needs_show_system(View *view);
/* The installations in the PATH among these variables, if there is one. */
void needs_show_search_path(View *view, const Pairs *env);
/* If the engine's program is a version manager's stand-in for Python, it is replaced by the Python
 * that it stands for in `folder`. */
void needs_show_engine(View *view, Engine *engine, const char *folder);
