/* Finding the engines in a folder: pbrain-* programs, and .py, .jar and .exe files. */
#pragma once

#include "config/config.h"

/* Each file of those kinds in the folder is an engine, and so is each folder in it that holds one.
 * Gives their names and commands, in order of name, with paths as seen from `base`. */
bool discover_engines(const char *folder, const char *base, Pairs *engines, Error *error);
void discover_free(Pairs *engines);
