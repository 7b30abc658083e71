/* `entries_from`: reading the best of another tournament out of the database. */
#pragma once

#include "play/event.h"

/* The names of the config's qualifiers, best first, for texts_free(). It fills a zeroed `source`
 * with the tournament that they come from, which the caller frees either way. */
char **qualify_names(const Config *config, Store *store, StoredTournament *source, Error *error);
/* If the contest awaits qualifiers, replaces it with one whose file is read again with them. */
bool qualify_contest(Event **event, const char *const *overrides, Store *store, Error *error);
