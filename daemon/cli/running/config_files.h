/* The tournament files and folders that `serve` was given, and the tournaments that an earlier
 * `serve` left. Both calls turn the main loop until they are done. */
#pragma once

#include "play/event_set.h"

typedef struct {
    Config *config; /* null once it is taken */
    bool is_named;  /* on the command line, rather than found in a folder */
} ConfigFile;

/* What they hold at one moment. A zeroed one is empty. */
typedef struct {
    const char *encoding;
    int count;
    ConfigFile *items;
} ConfigFiles;

/* Adds a file, or a folder's *.ini files in the order of their names. A mistake in one of those is
 * only logged: a file that somebody left in the folder must not keep the others from playing. */
bool config_files_read(ConfigFiles *files, const char *path, Error *error);
void config_files_free(ConfigFiles *files);

/* Starts the files' tournaments, and goes on with the earlier ones. Only a named file can make it
 * fail, and only here are changes accepted. */
bool config_files_start(ConfigFiles *files, EventSet *set, bool accepts_changes, Error *error);
/* Starts those that are new, and makes the harmless changes to the others. */
void config_files_reload(ConfigFiles *files, EventSet *set);
