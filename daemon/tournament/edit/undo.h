/* Keeping the organiser's changes, so that `undo` can take them back. */
#pragma once

#include <jansson.h>

#include "tournament/edit/editor.h"

/* Whether they are a change that is kept. Its rows are to be recorded: see store/undo.h. */
bool undo_covers(const Edits *edits);
/* Call it when they have been made. Takes their changes over, which are null if none were recorded.
 * If a file has changed the tournament, nothing before that can be taken back. */
bool undo_keep(Editor *editor, json_t *changes, Error *error);

/* What the change that `undo` would take back has said, and when; no sentences if there is none. */
bool undo_describe(Store *store, TournamentId id, Sentences *message, int64_t *made_at,
                   Error *error);
