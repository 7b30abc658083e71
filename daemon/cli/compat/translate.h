/* The flags of c-gomoku-cli as the keys of an ordinary tournament. */
#pragma once

#include "cli/compat/flags.h"
#include "config/draft.h"

/* Fills the draft, which is to be freed even after a failure. `*names`, for texts_free(), are what
 * the output calls the engines: unlike the draft's, two may be the same. An engine that has no name
 * is started, and asked for it. */
bool compat_translate(const CompatFlags *flags, Draft *draft, char ***names, Error *error);
