/* A command as an edit of its tournament. */
#pragma once

#include "command/call.h"

/* It borrows from the arguments. */
Edit command_edit(const CommandArgs *args, EditKind kind);
/* Makes the edit of that kind with the call's parameters, or previews it. A refusal answers the
 * call. Otherwise `then` goes on, or if that is null the edit's message is the answer. */
void call_edit(Call *call, EditKind kind, void (*then)(Call *call));
/* The same for any edit, whose pointers must last until the answer. */
void call_make_edit(Call *call, Edit edit, bool is_preview, void (*then)(Call *call));
/* That of the call's last edit, to which more may be added; or null if it has made none. */
EditOutcome *call_outcome(const Call *call);
/* Answers with that outcome, and the members of the body, which it takes over. */
void call_tell_outcome(Call *call, json_t *body);
