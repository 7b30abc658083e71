/* A field that is taken from the top of another tournament. */
#pragma once

#include "config/draft.h"
#include "config/settings.h"

typedef struct {
    char **names;             /* best first, ending with null */
    const Settings *settings; /* of the tournament that they come from */
} Qualifiers;

/* Makes them the draft's players, in that order. One that the draft already lists is taken as it
 * stands there; any other brings its command, rating and so on along, but no clock of its own. */
bool qualifiers_enter(Draft *draft, const Qualifiers *qualifiers, Error *error);
/* As config_load(), with them as the players. */
Config *config_load_qualified(const char *path, const char *encoding, const char *const *overrides,
                              const Qualifiers *qualifiers, Error *error);
