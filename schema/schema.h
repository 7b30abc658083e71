/* The numbered migrations of this folder, in order. Number N takes a database to format version N.
 * A released migration is never edited: add the next one. */
#pragma once

#include "arbiter/support/embedded.h"

extern const EmbeddedFile schema_migrations[];
