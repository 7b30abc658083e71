/* What follows from a changed result: for the rest of its match, and for later rounds. */
#pragma once

#include "command/amend/edit.h"

/* Counts the match again, voids the games that it no longer needs, and says how it stands. A later
 * round that was paired from what it was `before` is taken away, or the change is refused. */
bool aftermath_settle(Edit *edit, Match *match, const Match *before, Error *error);

/* Refuses, with the cause, if a match of that round has a result or a game in progress. */
bool aftermath_check_untouched(const Edit *edit, int round, Error *error);
/* Takes the last round away, and notes that. */
bool aftermath_pair_again(Edit *edit, Error *error);
/* Adds text such as "An - Bình" or "An (bye)". */
void aftermath_add_pairing(const Edit *edit, const Match *match, Buffer *out);
