/* Finding the engines in a folder: pbrain-* programs, and .py, .jar and .exe files. */
#pragma once

#include "config/config.h"

/* Each file of those kinds in the folder is an engine, and so is each folder that holds one, in it
 * or below it; of several there, it takes the one that Gomocup would for that game. Gives their
 * names and commands, in order of name, with paths as seen from `base`, and logs what it leaves
 * out. */
bool discover_engines(const char *folder, const char *base, const GameRules *game, Pairs *engines,
                      Error *error);
void discover_free(Pairs *engines);
