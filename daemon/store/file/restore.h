/* Putting a backup in the database's place. */
#pragma once

#include "arbiter/support/error.h"

/* It refuses a damaged backup, and a database that is being written. What was there is renamed,
 * with its log, to `*kept`: to free(), and null if there was nothing. */
bool store_restore(const char *database, const char *backup, char **kept, Error *error);
