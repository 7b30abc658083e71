/* Reads and parses files on a thread of its own, a little ahead of the one that stores them. */
#pragma once

#include "import/source.h"

/* As source_read_all(): the visitor hears the same, in the same order, on the caller's thread. */
bool read_ahead(const Sources *sources, const SourceVisitor *visitor);
