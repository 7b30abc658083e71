/* Edits that are tried in a savepoint, which is then rolled back. */
#pragma once

#include "checked_store.h"

/* The edits, made for real, answer as their preview did. `refusal` is null if it had none. */
void undo_check_preview(const CheckedStore *checked, const Edits *edits, const EditOutcome *preview,
                        const Error *refusal);
/* Now and then: the edits and then `undo` leave the report and the export as they are. The same,
 * with a preview first, for one of the commands that the model does not follow. */
void undo_check(const CheckedStore *checked, const Edits *edits);
/* Its id. An edit that changes nothing is no step. */
int64_t undo_check_last_step(const CheckedStore *checked);
