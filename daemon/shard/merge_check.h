/* Whether two databases hold the same tournament, so that their games belong together. */
#pragma once

#include "store/tournaments.h"

/* The error lists how `other` differs from `reference`, as "... here, and ... there". */
bool merge_check(const StoredTournament *reference, const StoredTournament *other, Error *error);
