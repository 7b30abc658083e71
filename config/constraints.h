/* How options bear on one another: defaults that follow from other keys, and conflicts. */
#pragma once

#include "config/draft.h"

/* Completes a Config that has been given the draft's values. */
void constraints_settle(const Draft *draft, Config *config);
/* Then names it if it has no name, and reads its book; or blames a place in the draft. */
bool constraints_check(const Draft *draft, Config *config, Error *error);
