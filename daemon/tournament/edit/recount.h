/* What follows from a changed result: for the rest of its match, and for later rounds. */
#pragma once

#include "store/games/scorelines.h"
#include "tournament/edit/editor.h"

/* The edit's match, and into a zeroed Scoreline its game, which must be finished and count. */
bool recount_find_game(Editor *editor, const Edit *edit, Match *match, Scoreline *found,
                       Error *error);
/* Works out which of the match's games count, and saves it. Those that it no longer needs become
 * surplus, and surplus ones that it comes to again count once more. */
bool recount_match(Editor *editor, Match *match, Error *error);
/* Likewise, but its finished games count as they do now. */
bool recount_unfinished(Editor *editor, Match *match, Error *error);
/* recount_match(), and it says how the match stands. A later round that was paired from what it was
 * `before` is taken away, or the change is refused. */
bool recount_after_result(Editor *editor, const Edit *edit, Match *match, const Match *before,
                          Error *error);
/* For a game from a table, which is stored already and is no edit. The zeroed outcome gets its
 * match only if other games have begun or ceased to count. */
bool recount_after_game(Store *store, const GameRecord *record, bool has_people,
                        EditOutcome *outcome, Error *error);
/* Voids a game for good, and records that unless nobody had acted in it. */
bool recount_void_game(Editor *editor, const Scoreline *game, const char *reason, Error *error);
