/* Finals have no file, so --accept-changes reaches them from that of their qualifier. */
#pragma once

#include "play/event_set.h"

/* Unless they are over, the finals that the tournament has made take the book as it is now, and
 * their engines take the programs and engines' keys of `file_rows`. The notes say what has changed.
 * The caller keeps both until the callback. */
void finals_accept_changes(EventSet *set, TournamentId qualifier, const Settings *file_rows,
                           Sentences *notes, Callback callback);
