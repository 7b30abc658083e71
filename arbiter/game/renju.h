/* Black's moves in renju, where a move may be a foul. Callers go through rule_judge(). */
#pragma once

#include "arbiter/game/board.h"
#include "arbiter/game/outcome.h"

/* REASON_FIVE, a foul or REASON_OPEN, for a black stone on the free `point`. */
Reason renju_judge_black(const Board *board, Point point);
