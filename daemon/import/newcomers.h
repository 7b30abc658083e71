/* What an import tells of its names as a whole: who was known, and who is nearly like another. A
 * zeroed one is empty. */
#pragma once

#include "arbiter/tournament/tournament.h"
#include "import/lookup.h"
#include "store/register/players.h"

typedef struct {
    int count, known_count;
    char **names;   /* those of the register, and then the new ones */
    Lookup indexes; /* plus 1 */
    MatchedNames returning;
} Newcomers;

/* Reads the register, before the import adds to it. */
bool newcomers_open(Newcomers *newcomers, Store *database, Error *error);
void newcomers_add(Newcomers *newcomers, const char *name);
/* With `of_returning` also a note on those who were known. */
void newcomers_tell(Newcomers *newcomers, bool of_returning, Sentences *notes);
void newcomers_free(Newcomers *newcomers);
