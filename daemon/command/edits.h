/* A command as an edit of its tournament. */
#pragma once

#include "command/call.h"

/* It borrows from the arguments. */
Edit command_edit(const CommandArgs *args, EditKind kind);
/* Makes the edit of that kind with the call's parameters, or previews it. A refusal answers the
 * call. Otherwise `then` goes on, or if that is null the edit's message is the answer. */
void call_edit(Call *call, EditKind kind, void (*then)(Call *call));
/* What the call's edit has said, to which more may be added; or null if it has made none. */
Sentences *call_edit_message(const Call *call);
