/* A file goes on naming the players whom a command has renamed or removed. */
#pragma once

#include "tournament/edit/editor.h"

/* Fills a zeroed proposal with what the file would propose if it knew, unless that is the same.
 * A former name that the file no longer has is forgotten. */
bool former_names_replace(Editor *editor, const Proposal *file, Proposal *meant, Error *error);
