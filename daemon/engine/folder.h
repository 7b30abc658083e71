/* The folders that are kept for engines beside the database. */
#pragma once

#include "arbiter/support/error.h"

/* Makes a folder in `parent`, and `parent` too, for their owner alone. Its name is made from any
 * text, and differs for different texts. Returns its path, to free(). */
char *folder_make_for(const char *parent, const char *text, Error *error);
/* Removes all that is in it, and follows no link. */
bool folder_empty(const char *path);
