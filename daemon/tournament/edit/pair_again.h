/* When a round that is paired may be paired again, and doing so. */
#pragma once

#include "tournament/edit/editor.h"

/* These refuse with the cause: if a match has a result or a game in progress; if one of that round
 * has; and if the organiser has started that round by hand. */
bool match_check_untouched(Editor *editor, const Match *match, Error *error);
bool round_check_untouched(Editor *editor, int round, Error *error);
bool round_check_unstarted(const Editor *editor, int round, Error *error);

/* Takes the last round away, and records that. */
bool round_take_last(Editor *editor, const Edit *edit, Error *error);
/* The same, and says that it will be paired again. */
bool round_pair_again(Editor *editor, const Edit *edit, Error *error);
/* The same unless it has begun, which is then noted. */
bool round_pair_again_if_untouched(Editor *editor, const Edit *edit, Error *error);
/* The same for all the rounds. */
bool round_pair_all_again(Editor *editor, const Edit *edit, Error *error);
/* The same if the last round waits for the organiser, and no longer fits the changed entries. */
bool round_follow_entries(Editor *editor, const Edit *edit, Error *error);
/* Puts those who have now won, or lost, the round before the last into their matches of the last.
 * It refuses if one of those has begun. */
bool round_follow_bracket(Editor *editor, const Edit *edit, Error *error);

/* Gives a match other players, and records that. Its games, all void or blank, stay with those who
 * had them. */
bool round_change_pairing(Editor *editor, const Edit *edit, const Match *match, const Match *before,
                          Error *error);
