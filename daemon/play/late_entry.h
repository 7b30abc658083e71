/* Under `seeding = list` a late entry needs the rating list. Moves would wait behind a writer that
 * computed it, so a thread does that first. */
#pragma once

#include "play/event_set.h"

/* As runner_edit(), for edits of which `edit` is the only item. Any kind may be sent. */
void late_entry_edit(EventSet *set, Runner *runner, Edit *edit, const Edits *edits,
                     EditOutcome *outcome, Callback callback);
