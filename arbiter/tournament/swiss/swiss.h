/* format = swiss: a fixed number of rounds, each pairing players of like scores who have not met.
 * A round is given as `pairs`: two entries for each match, side 0 first, and an entry followed by
 * NO_ENTRY for the allocated bye. */
#pragma once

#include "arbiter/support/error.h"
#include "arbiter/tournament/tournament.h"

/* `rounds`, or else just enough to leave one winner among those of round 1, or of a group. */
int swiss_rounds(const Tournament *tournament);
/* False, with a warning, if somebody is sure to run out of opponents before the last round. */
bool swiss_has_opponents(const Tournament *tournament, Sentence *warning);
/* Adds the next round as somebody else has paired it, with the requested byes, or adds nothing and
 * says which rule it breaks. As in FIDE's rules, a pairing that was never played may come again. */
bool swiss_add_round(Tournament *tournament, const Numbers *pairs, Error *error);
