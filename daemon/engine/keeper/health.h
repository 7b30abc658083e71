/* Whether the machine could have been the cause of an engine's death. */
#pragma once

#include "arbiter/support/error.h"

/* False if it has no room for a few more processes or files, or none on the disk of `directory`. */
bool health_check(const char *directory, Error *error);
