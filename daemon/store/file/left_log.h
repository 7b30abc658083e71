/* The log that a killed writer leaves. SQLite replays it onto whatever file has the database's name
 * by then, and so spoils a backup that was copied into place. */
#pragma once

#include "store/store.h"

/* Before SQLite opens the file. A log beside an unused backup is not that file's: a writer sets it
 * aside, and a reader is refused. `*is_doubtful` if any other file has changed since its log did,
 * as it does by a checkpoint, and by `cp`. */
bool left_log_examine(Store *store, bool *is_doubtful, Error *error);
/* Gives the log of the database at that real path a free name, to free(). */
char *left_log_set_aside(const char *database, Error *error);
