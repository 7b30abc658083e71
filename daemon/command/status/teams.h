/* What `status` says of a team event. Each returns a new reference. */
#pragma once

#include <jansson.h>

#include "arbiter/tournament/tournament.h"

/* The teams, each with its players and the line-ups that it has handed in. */
json_t *status_teams_value(const Tournament *facts);
/* The bracket of any knockout; of the ties, if it is between teams. */
json_t *status_bracket_value(const Tournament *facts);
