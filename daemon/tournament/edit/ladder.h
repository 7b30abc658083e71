/* What a ladder makes of every edit. Both do nothing in another format. */
#pragma once

#include "tournament/edit/editor.h"

/* Before it: refuses those that are about rounds or people. */
bool ladder_check_edit(const Editor *editor, const Edit *edit, Error *error);
/* After it: ends the matches of versions that were replaced, since no other may play them out. */
bool ladder_follow_edit(Editor *editor, const Edit *edit, Error *error);
