/* Unpacking a submission. gomokud runs itself for that inside the sandbox, so that libarchive never
 * reads a stranger's bytes anywhere else. */
#pragma once

#include "arbiter/support/error.h"

#define UNPACK_FLAG "--unpack-submission"

enum { UNPACK_MAX_FILES = 10000, UNPACK_MAX_MIB = 512 };

/* Fills the current folder from a zip, a tar or a single file. */
bool unpack_here(const char *input, Error *error);
/* The same, returning the exit status. After a refusal its output is that sentence, as JSON. */
int unpack_main(const char *input);
