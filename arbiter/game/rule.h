/* Who wins: what one stone does under each of the seven rules. */
#pragma once

#include "arbiter/game/board.h"
#include "arbiter/game/outcome.h"

typedef enum {
    RULE_CARO,
    RULE_CARO_EXACT,
    RULE_CARO_OVERLINE,
    RULE_FREESTYLE,
    RULE_STANDARD,
    RULE_RENJU,
    RULE_FOLK,
} Rule;
extern const char *const rule_names[];

/* What a stone on the free `point` would do: REASON_FIVE or REASON_OPEN_FOUR if it wins, a foul if
 * it loses, otherwise REASON_OPEN. */
Reason rule_judge(Rule rule, const Board *board, Point point, Colour colour);

/* Caro and folk are played with X and O, the others with stones. */
bool rule_uses_marks(Rule rule);
