/* Telling a score that a match can end on from a slip of the pen. */
#pragma once

#include "arbiter/tournament/match.h"

/* Some order of these games ends the match with the last of them, and not before. The score has no
 * double forfeits. */
bool final_score_is_possible(MatchRules rules, Score score);
