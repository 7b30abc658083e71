/* What the first record of each match says of the tournament around it, so that the records alone
 * give the standings back. */
#pragma once

#include <jansson.h>

#include "arbiter/tournament/tournament.h"

/* Sets "event", and "pairings": the match itself, and the byes and walkovers next to it. */
void context_add(json_t *record, const Tournament *facts, int match);
