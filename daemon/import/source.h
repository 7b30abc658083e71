/* Finding and reading the files of an import, in folders too. */
#pragma once

#include "import/imported_game.h"

typedef struct {
    const char *const *paths; /* files and folders; like `skipped`, it ends with null */
    char *const *skipped;     /* files that are passed over, such as the database */
    const char *encoding;     /* null for UTF-8 or UTF-16 */
    bool flips;               /* the rows of SGF and .psq count from the other side */
} Sources;

/* Folders are read in the order of their names, and no file or folder twice. */
bool source_read_all(const Sources *sources, const SourceVisitor *visitor);
