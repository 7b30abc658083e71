/* A file's players as the entries of a tournament. */
#pragma once

#include "config/config.h"

/* The file's rules and entries, with no match yet. */
Tournament field_of(const Config *config);
/* How many players, or teams, compete in it; 0 if that is not known yet. */
int field_size(const Config *config);
/* Sets what the file says of a new entry, but for its status and whom it avoids. */
void field_describe(Entry *entry, const PlayerConfig *player);
/* Each name in `avoid` must be that of another player. */
bool field_check_avoid(const Config *config, const PlayerConfig *player, Error *error);
/* No two names may differ only by a doubled space. A tournament that is stored may have such. */
bool field_check_names(const Config *config, Error *error);
/* For a new team event: everybody is in a team, and each team can fill its boards unless more may
 * sign up. */
bool field_check_teams(const Config *config, Error *error);
