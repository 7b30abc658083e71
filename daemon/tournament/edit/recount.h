/* What follows from a changed result: for the rest of its match, and for later rounds. */
#pragma once

#include "store/scorelines.h"
#include "tournament/edit/editor.h"

/* Works out which of the match's games count, and saves it. Those that it no longer needs become
 * surplus, and surplus ones that it comes to again count once more. */
bool recount_match(Editor *editor, Match *match, Error *error);
/* The same, and says how the match stands. A later round that was paired from what it was `before`
 * is taken away, or the change is refused. */
bool recount_after_result(Editor *editor, const Edit *edit, Match *match, const Match *before,
                          Error *error);
/* Voids a game for good, and records that unless nobody had acted in it. */
bool recount_void_game(Editor *editor, const Scoreline *game, const char *reason, Error *error);

/* Refuses, with the cause, if a match of that round has a result or a game in progress. */
bool round_check_untouched(Editor *editor, int round, Error *error);
/* Takes the last round away, so that it is paired again, and records that. */
bool round_pair_again(Editor *editor, const Edit *edit, Error *error);
/* Adds text such as "An - Bình" or "An (bye)", as corrections have it. */
void round_add_pairing(const Editor *editor, const Match *match, Buffer *out);
