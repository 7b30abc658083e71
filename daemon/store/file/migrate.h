/* Recognising a gomokud database, and bringing it to the schema of this program. */
#pragma once

#include "store/store.h"

/* Refuses a file that is not ours, or is newer, from its first bytes. Call it before SQLite opens
 * the file, since even opening may change one (by rolling a journal back). */
bool migrate_check_header(Store *store, bool *empty, Error *error);
/* Makes an empty file ours. */
bool migrate_stamp(Store *store, Error *error);
/* Whether the open file is a backup that no gomokud has written to since. No log can belong to one.
 * It is false of older formats, whose writers left no mark. */
bool migrate_is_unused_backup(int descriptor);
/* Makes that false, in the file itself. A writer calls it before it writes anything else. */
bool migrate_mark_use(Store *store, Error *error);
/* Sets *behind if migrations are due. Refuses a newer schema. */
bool migrate_check_version(Store *store, bool *behind, Error *error);
/* Applies all that are due, in one transaction. A database that is not new is first copied beside
 * itself, and the log says where, and who was taken for whom. */
bool migrate_file(Store *store, Error *error);
/* The same for a reader's temporary copy, without a backup or a word. */
bool migrate_copy(Store *store, Error *error);
