/* Matching a stored tournament's entries to the players of its file, by name. */
#pragma once

#include "play/event.h"

/* Makes the contestants parallel to the entries in `facts`. Players who have left, come or moved go
 * into the contest's revision; the contestant of one who has left has no config. */
void lineup_match(Event *event, const Settings *stored);
/* Has all that player's games voided, and played again. */
bool lineup_replay(Event *event, const char *name, Error *error);
