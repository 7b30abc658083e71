/* From a command as the organiser wrote it to the files that it means. */
#pragma once

#include "engine/engine.h"

/* Fills in the engine's words, own file and directory. Relative paths start at `folder`. */
bool locate_engine(Engine *engine, char *const *command, const char *folder, Error *error);
/* The absolute path of a program on the PATH, to free(), or null. */
char *locate_on_path(const char *name);
/* Whether, by its name, it is a program that runs an engine but is not one. */
bool locate_is_interpreter(const char *path);
