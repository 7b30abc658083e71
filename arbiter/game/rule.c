#include "arbiter/game/rule.h"

#include <stddef.h>

#include "arbiter/game/renju.h"
#include "arbiter/game/row.h"

const char *const rule_names[] = {
    [RULE_CARO] = "caro",
    [RULE_CARO_EXACT] = "caro-exact",
    [RULE_CARO_OVERLINE] = "caro-overline",
    [RULE_FREESTYLE] = "freestyle",
    [RULE_STANDARD] = "standard",
    [RULE_RENJU] = "renju",
    [RULE_FOLK] = "folk",
    NULL,
};

/* When a row of some length wins. */
typedef enum { NEVER, IF_BOTH_ENDS_FREE, UNLESS_BOTH_ENDS_BLOCKED, ALWAYS } Condition;

typedef struct {
    Condition four, five, overline;
    bool black_has_fouls;
    bool marks;
} Definition;

static const Definition definitions[] = {
    [RULE_CARO] = {.five = UNLESS_BOTH_ENDS_BLOCKED,
                   .overline = UNLESS_BOTH_ENDS_BLOCKED,
                   .marks = true},
    [RULE_CARO_EXACT] = {.five = UNLESS_BOTH_ENDS_BLOCKED, .marks = true},
    [RULE_CARO_OVERLINE] = {.five = UNLESS_BOTH_ENDS_BLOCKED, .overline = ALWAYS, .marks = true},
    [RULE_FREESTYLE] = {.five = ALWAYS, .overline = ALWAYS},
    [RULE_STANDARD] = {.five = ALWAYS},
    [RULE_RENJU] = {.five = ALWAYS, .overline = ALWAYS, .black_has_fouls = true},
    [RULE_FOLK] = {.four = IF_BOTH_ENDS_FREE, .five = ALWAYS, .overline = ALWAYS, .marks = true},
};

static Condition condition_for(const Definition *definition, int length) {
    if (length > FIVE)
        return definition->overline;
    if (length == FIVE)
        return definition->five;
    return length == FIVE - 1 ? definition->four : NEVER;
}

static bool row_meets(Condition condition, const Board *board, Row row, Colour colour) {
    if (condition == IF_BOTH_ENDS_FREE)
        return board_is_free(board, row.ends[0]) && board_is_free(board, row.ends[1]);
    if (condition == UNLESS_BOTH_ENDS_BLOCKED)
        return board_at(board, row.ends[0]) != colour_opposite(colour) ||
               board_at(board, row.ends[1]) != colour_opposite(colour);
    return condition == ALWAYS;
}

Reason rule_judge(Rule rule, const Board *board, Point point, Colour colour) {
    const Definition *definition = &definitions[rule];
    if (definition->black_has_fouls && colour == BLACK)
        return renju_judge_black(board, point);
    Reason verdict = REASON_OPEN;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Row row = row_through(board, point, colour, direction);
        if (!row_meets(condition_for(definition, row.length), board, row, colour))
            continue;
        if (row.length >= FIVE)
            return REASON_FIVE;
        verdict = REASON_OPEN_FOUR;
    }
    return verdict;
}

bool rule_uses_marks(Rule rule) {
    return definitions[rule].marks;
}
