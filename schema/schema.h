/* The numbered migrations of this folder, in order. Number N takes a database to format version N.
 * A released migration is never edited: add the next one. */
#pragma once

#include "arbiter/support/embedded.h"

extern const EmbeddedFile schema_migrations[];
/* One script that the build makes from them, for a new database: each ALTER TABLE reads the whole
 * schema again, which would take longer than a short run. So a migration adds no row that should
 * differ from one new database to the next. */
extern const EmbeddedFile schema_flat[];
