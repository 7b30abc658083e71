/* `entries_from`: reading the best of another tournament out of the database. */
#pragma once

#include "config/config.h"
#include "store/store.h"

/* Reads the file of `config` again, with the qualifiers as its players. */
Config *qualify_players(const Config *config, const char *const *overrides, Store *store,
                        Error *error);
