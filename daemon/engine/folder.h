/* The folders that are kept for engines beside the database. */
#pragma once

#include <sys/types.h>

#include "arbiter/support/error.h"

/* After the database's path, it names the folder of the engines' private folders. */
#define FOLDER_PRIVATE_SUFFIX ".engines"

/* Makes a folder in `parent`, and `parent` too, for their owner alone. Its name is made from any
 * text, and differs for different texts. Returns its path, to free(). */
char *folder_make_for(const char *parent, const char *text, Error *error);
/* Removes all that is in it, and follows no link. */
bool folder_empty(const char *path);
/* Makes a new file of that name in the open folder `into`. */
bool folder_copy_file(const char *from, int into, const char *name, mode_t mode);
