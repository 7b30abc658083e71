/* A record's two long lists, read without the JSON library, which allocates for every item and
 * would spend most of an import on them. */
#pragma once

#include "arbiter/notation/scoresheet.h"

/* If both lists are as plain as we write them, fills the sheet's moves and times, and returns the
 * line, to free(), with `true` in place of each. Otherwise returns null and leaves no moves. The
 * lists were the record's own, not a nested object's, only if that is where `true` turns up. */
char *fast_moves_take(const char *line, Scoresheet *sheet);
