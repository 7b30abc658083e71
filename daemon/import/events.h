/* Which event a game belongs to. Mostly it is the one that its file names. But two events may have
 * one name, and a game may have gone in before without it. */
#pragma once

#include "import/source.h"
#include "import/target.h"

/* It lasts for one import, and borrows the target and the sources. */
typedef struct {
    ImportTarget *target;
    const Sources *sources;
    Lookup begun;     /* by file and name */
    Lookup unnamed;   /* names whose games the target has under none */
    Lookup namesakes; /* by file and name: how many events of that name are known to be others */
    Buffer event;     /* the answer, until the next question */
} EventFinder;

/* `*fit` is never FIT_OTHER_EVENT. */
bool events_find_for_game(EventFinder *finder, const ImportedGame *imported, FileLine place,
                          Fit *fit, Error *error);
/* `first` is the table's first game, or null. */
bool events_find_for_table(EventFinder *finder, const ImportedField *table, const Scoresheet *first,
                           FileLine place, Error *error);
void events_free(EventFinder *finder);
