/* Whether two databases hold the same tournament, so that their games belong together. */
#pragma once

#include "store/tournaments.h"

/* The error lists how `other` differs from `held`, as "... here, and ... there". */
bool merge_check(const StoredTournament *held, const StoredTournament *other, Error *error);
