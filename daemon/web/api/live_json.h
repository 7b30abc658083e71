/* Games at their tables, as docs/http.md describes them. Each value is a new reference. */
#pragma once

#include <jansson.h>

#include "play/runner.h"

/* With the `actions` that the entry may take now, unless that is NO_ENTRY. */
json_t *live_value(const Runner *runner, const LiveGame *live, int entry);
/* Adds every live game of the tournament to the list. */
void live_add_all(const Runner *runner, json_t *list);
