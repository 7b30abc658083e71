/* Copying the database while it is being written, and putting a copy back. */
#pragma once

#include "store/store.h"

/* Copies one snapshot to a new file at an absolute path, which appears whole or not at all. It
 * takes as long as the file is large, so give it a reader and a thread of its own. */
bool store_back_up(Store *store, const char *path, Error *error);
/* Whether that would take the name. */
bool store_check_backup_path(const char *path, Error *error);
/* DATABASE.LABEL, with a number after it if that is taken; to free(). */
char *store_free_name_beside(const char *database, const char *label);
/* Copies to such a name, and returns it. */
char *store_back_up_beside(Store *store, const char *database, const char *label, Error *error);
/* Without a final ".db"; to free(). */
char *store_name_stem(const char *database);
/* A free name such as club-2030-05-17-193000.db, for club.db; to free(). */
char *store_dated_name(const char *database);

/* Puts a backup in the database's place. It refuses a damaged backup, and a database that is being
 * written. What was there is renamed, with its log, to `*kept`: to free(), and null if there was
 * nothing. */
bool store_restore(const char *database, const char *backup, char **kept, Error *error);
