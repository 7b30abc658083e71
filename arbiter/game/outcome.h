/* How a game ended, and the words for it that records and reports use. */
#pragma once

#include <stdbool.h>

typedef enum {
    RESULT_OPEN,
    RESULT_BLACK_WINS,
    RESULT_WHITE_WINS,
    RESULT_DRAW,
    RESULT_BOTH_LOSE,
} Result;
extern const char *const result_names[]; /* "*", "1-0", "0-1", "1/2-1/2", "0-0" */

typedef enum {
    REASON_OPEN,
    REASON_FIVE,
    REASON_OPEN_FOUR,
    REASON_OVERLINE,
    REASON_DOUBLE_FOUR,
    REASON_DOUBLE_THREE,
    REASON_FULL_BOARD,
    REASON_MOVE_LIMIT,
    REASON_PASSES,
    REASON_AGREEMENT,
    REASON_RESIGNATION,
    REASON_TIME,
    REASON_ILLEGAL_MOVE,
    REASON_CRASH,
    REASON_MEMORY,
    REASON_DISK,
    REASON_ABSENT,
    REASON_ADJUDICATION,
    REASON_ORGANISER,
    REASON_RECORDED,
} Reason;
extern const char *const reason_names[]; /* "open", "five", "open-four", ... */

/* One of renju's three. */
bool reason_is_foul(Reason reason);
/* Lost by a fault and not by play: time, illegal-move, crash, memory, disk or absent. */
bool reason_is_forfeit(Reason reason);
