/* What `set` does to the pairings that have been made. A file leaves them alone. */
#pragma once

#include "tournament/config_diff.h"
#include "tournament/edit/editor.h"

/* Before the changes are stored, in a tournament without results: takes the pairings away if they
 * were made from a key that changes. */
bool schedule_clear_for_set(Editor *editor, const Edit *edit, const SettingChanges *changes,
                            Error *error);
/* Afterwards: follows `rounds`, `on_paper` and `rounds_by_hand`. */
bool schedule_follow_set(Editor *editor, const Edit *edit, const TournamentRules *before,
                         Error *error);
