/* Finding the engines in a folder: pbrain-* programs, and .py, .jar and .exe files. */
#pragma once

#include "config/config.h"

/* Each file of those kinds in the folder is an engine, and so is each folder that holds one, in it
 * or below it; of several there, it takes the one that Gomocup would for that game. Gives their
 * names and commands, in order of name, with paths as seen from `base`, and logs what it leaves
 * out. */
bool discover_engines(const char *folder, const char *base, const GameRules *game, Pairs *engines,
                      Error *error);
/* The zips and tars in a folder: a name for each, and its absolute path. */
Pairs discover_archives(const char *folder);
/* The length of an archive's path without its ending; 0 for any other file. */
size_t discover_archive_stem(const char *path);
/* The one program of an engine's own folder, to free(); or null. It logs nothing. */
char *discover_program(const char *folder, const GameRules *game);
