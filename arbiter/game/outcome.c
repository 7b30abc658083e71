#include "arbiter/game/outcome.h"

#include <stddef.h>

const char *const result_names[] = {"*", "1-0", "0-1", "1/2-1/2", "0-0", NULL};

const char *const reason_names[] = {
    [REASON_OPEN] = "open",
    [REASON_FIVE] = "five",
    [REASON_OPEN_FOUR] = "open-four",
    [REASON_OVERLINE] = "overline",
    [REASON_DOUBLE_FOUR] = "double-four",
    [REASON_DOUBLE_THREE] = "double-three",
    [REASON_FULL_BOARD] = "full-board",
    [REASON_MOVE_LIMIT] = "move-limit",
    [REASON_PASSES] = "passes",
    [REASON_AGREEMENT] = "agreement",
    [REASON_RESIGNATION] = "resignation",
    [REASON_TIME] = "time",
    [REASON_ILLEGAL_MOVE] = "illegal-move",
    [REASON_CRASH] = "crash",
    [REASON_MEMORY] = "memory",
    [REASON_DISK] = "disk",
    [REASON_ABSENT] = "absent",
    [REASON_ADJUDICATION] = "adjudication",
    [REASON_ORGANISER] = "organiser",
    [REASON_RECORDED] = "recorded",
    NULL,
};

bool reason_is_foul(Reason reason) {
    return reason == REASON_OVERLINE || reason == REASON_DOUBLE_FOUR ||
           reason == REASON_DOUBLE_THREE;
}

bool reason_is_forfeit(Reason reason) {
    return reason == REASON_TIME || reason == REASON_ILLEGAL_MOVE || reason == REASON_CRASH ||
           reason == REASON_MEMORY || reason == REASON_DISK || reason == REASON_ABSENT;
}
