/* What becomes of a player's matches when the player leaves, or comes back. */
#pragma once

#include "arbiter/tournament/tournament.h"

/* For each match of an entry whose status has changed.
 * Whoever leaves defaults the matches that are not over. Where the whole schedule is known in
 * advance, three things differ: an excluded engine's are cancelled instead; all of a disqualified
 * player's are cancelled and lose their scores, so the caller must void their games; and whoever
 * comes back gets them again, but for those that a ruling has ended. A board of a team's tie is
 * defaulted where another match would be cancelled. */
void attendance_follow(const Tournament *tournament, Match *match, int entry);
/* Ends a match that has come open again, if one of its players has left. */
void attendance_enforce(const Tournament *tournament, Match *match);
/* Whether the format has room for another entry now. A bracket of teams has room for reserves. */
bool attendance_takes_late_entry(const Tournament *tournament);
