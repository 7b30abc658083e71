/* An import beside a daemon, which is the database's one writer. The games go into a scratch
 * database, DATABASE-staging, from which the daemon then copies them. So the files are read and
 * judged by the process that was given them, and a refusal leaves the database untouched. */
#pragma once

#include "store/imports.h"

/* Empty and for writing, so a second import is refused while this one lasts. `*path` is absolute,
 * and to free() either way. store_discard_staging() ends it. */
Store *staging_open(Store *database, char **path, Error *error);
/* Copies what `database` has of the tournament, inside the caller's transaction on each. */
bool staging_fetch(Store *staging, Store *database, const char *tournament, Error *error);
