/* The tournaments that the files and folders given to `serve` hold at one moment. A ConfigFiles
 * owns their configs until a club takes them; a zeroed one is empty. */
#pragma once

#include "config/config.h"

typedef struct {
    Config *config; /* null once it is taken */
    bool is_named;  /* on the command line, rather than found in a folder */
} Fixture;

typedef struct {
    int count;
    Fixture *fixtures;
} ConfigFiles;

/* Adds a file, or a folder's *.ini files in the order of their names. A mistake in one of those is
 * only logged: a file that somebody left in the folder must not keep the others from playing. */
bool config_files_read(ConfigFiles *programme, const char *path, Error *error);
Config *config_files_take(ConfigFiles *programme, int index);
void config_files_free(ConfigFiles *programme);
