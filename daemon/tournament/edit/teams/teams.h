/* What the other edits mean in a team event. */
#pragma once

#include "tournament/edit/teams/ties.h"

bool teams_find(const TeamEvent *event, const char *name, int *team, Error *error);

/* Makes the edit; and where it names a team in place of a player, to each of the team's players, or
 * in a forfeit to each of its boards. */
bool teams_make_edit(Editor *editor, const Edit *edit, EditFunction *function, Error *error);
/* After an edit: refuses teams that cannot be, and brings the ties into step with the entries that
 * it has changed. `boards_before` is what that key was before it. */
bool teams_follow_edit(Editor *editor, const Edit *edit, int boards_before, Error *error);

/* Exchanges two teams in a round that nobody has begun, or their sides. */
bool teams_swap(Editor *editor, const Edit *edit, int round, Error *error);
/* Gives all its players another club. */
bool teams_rename(Editor *editor, const char *team, const char *name, Error *error);
/* Gives the boards of a player who is to be removed to his team-mates, as far as they may change.
 */
bool teams_release_player(Editor *editor, const Entry *entry, Error *error);
