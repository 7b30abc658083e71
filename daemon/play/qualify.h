/* `entries_from`: reading the best of another tournament out of the database. */
#pragma once

#include "config/qualifiers.h"
#include "store/store.h"

/* Fills zeroed qualifiers, which the caller frees either way. A tournament that is stored already
 * keeps those that it has. */
bool qualify(Store *store, const Config *config, Qualifiers *qualifiers, Error *error);
/* Given the config in which they are entered, adds a note for each engine that is no longer the one
 * that qualified. It blocks. */
void qualify_compare_engines(const Config *config, Qualifiers *qualifiers);
