/* The first round of a bracket, without two of one group, and if so set without clubmates. */
#pragma once

#include "arbiter/tournament/tournament.h"

/* `field` holds the entries in seeding order: the first `byes` do not play, and of the others the
 * best meets the worst. It exchanges near seeds until no such meeting is left that could be
 * avoided.
 */
void keep_apart(const Tournament *tournament, Numbers *field, int byes);
