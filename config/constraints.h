/* How options bear on one another: defaults that follow from other keys, and conflicts. */
#pragma once

#include "config/draft.h"

/* Completes a Config that has been given the draft's values, or blames a place in the draft. */
bool constraints_apply(const Draft *draft, Config *config, Error *error);
