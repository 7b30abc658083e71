/* A field that is taken from the top of another tournament. */
#pragma once

#include "config/draft.h"
#include "config/settings.h"

/* A zeroed one is empty, and it owns all that it points to. */
typedef struct {
    char **names;      /* best first, ending with null */
    Settings settings; /* theirs, in the tournament that they come from */
    Settings hashes;   /* of their engines' files there */
    Sentences notes;
    /* Warnings for a draft that leaves these keys to their defaults; empty where those are the
     * source's values. */
    Sentence other_rule, other_size;
    bool are_known; /* they were entered earlier, and the settings are those that they have here */
    bool lack_folder; /* it is not known where their commands start */
} Qualifiers;

void qualifiers_free(Qualifiers *qualifiers);

/* Makes them the draft's players, in that order. One that the draft already lists is taken as it
 * stands there; any other brings its command, rating and so on along, but no clock of its own.
 * The draft's other players are left out, with a note. */
bool qualifiers_enter(Draft *draft, const Qualifiers *qualifiers, Error *error);
/* As config_load(), with them as the players. */
Config *config_load_qualified(const char *path, const char *encoding, const char *const *overrides,
                              const Qualifiers *qualifiers, Error *error);
