/* An import beside a daemon, which is the database's one writer. The games go into a scratch
 * database, DATABASE-staging, from which the daemon then copies them. So the files are read and
 * judged by the process that was given them, and a refusal leaves the database untouched. */
#pragma once

#include "store/imports.h"

/* For writing, so a second import is refused while this one lasts. It holds what `database` has of
 * the tournament, and nothing else. `*path` is absolute, and to free() either way.
 * store_discard_staging() ends it. */
Store *staging_open(Store *database, const char *tournament, char **path, Error *error);
