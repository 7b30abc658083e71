/* Making room among the submitted files. It blocks, and no upload may be stored meanwhile. */
#pragma once

#include <stdint.h>

#include "arbiter/support/error.h"

/* Removes the builds that nothing needs, uploads that were given up, and of the archives that
 * nothing needs the oldest, until the rest take at most `room` bytes. `*must_return` is set if a
 * game still plays a build that is to go. */
bool clearing_run(const char *database, int64_t room, bool *must_return, Error *error);
