/* The game record as a JSON value, for the exports that build on it. */
#pragma once

#include <jansson.h>

#include "store/games.h"

/* A new reference. `game` is the record, replayed. */
json_t *record_value(const GameRecord *record, const char *tournament, const Tournament *facts,
                     const Game *game);
