/* A file's players as the entries of a tournament. */
#pragma once

#include "config/config.h"

/* The file's rules and entries, with no match yet. */
Tournament field_of(const Config *config);
/* Sets all of the entry but its name to what the file says. The players whom it avoids must have
 * been entered. */
void field_describe(Tournament *tournament, int index, const PlayerConfig *player);
/* Each name in `avoid` must be that of another player. */
bool field_check_avoid(const Config *config, const PlayerConfig *player, Error *error);
