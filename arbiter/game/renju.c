/* A three counts only if the move that makes it a straight four is no foul, so the test recurses.
 * It does so only at a point that looks like a double three and is nothing else, and only until
 * the answer is certain. There is no depth limit, which could change a verdict: every level adds
 * a stone, so the search ends. The stones tried are put on one scratch board and taken back. */
#include "arbiter/game/renju.h"

#include "arbiter/game/row.h"

/* What looks like a three: the points that would make a straight four of it. */
typedef struct {
    int count;
    Point points[ROW_ENDS];
} Three;

static Reason judge(Board *board, Point point);

static bool makes_five(const Board *board, Point point, int direction) {
    return board_is_free(board, point) &&
           row_through(board, point, BLACK, direction).length == FIVE;
}

static int ends_making_five(const Board *board, Row row, int direction) {
    return makes_five(board, row.ends[0], direction) + makes_five(board, row.ends[1], direction);
}

/* Two ways to five are two fours (X.XXX.X), unless they are the ends of one straight four. */
static int count_fours(const Board *board, const Row rows[DIRECTIONS]) {
    int fours = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int ways = ends_making_five(board, rows[direction], direction);
        fours += ways == ROW_ENDS && rows[direction].length == FIVE - 1 ? 1 : ways;
    }
    return fours;
}

static bool makes_straight_four(Board *board, Point point, int direction) {
    if (!board_is_free(board, point))
        return false;
    Row row = row_through(board, point, BLACK, direction);
    if (row.length != FIVE - 1)
        return false;
    board_place(board, point, BLACK);
    bool straight = ends_making_five(board, row, direction) == ROW_ENDS;
    board_remove(board, point);
    return straight;
}

static int find_threes(Board *board, const Row rows[DIRECTIONS], Three threes[DIRECTIONS]) {
    int count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Three three = {0};
        for (int end = 0; end < ROW_ENDS; end++)
            if (makes_straight_four(board, rows[direction].ends[end], direction))
                three.points[three.count++] = rows[direction].ends[end];
        if (three.count)
            threes[count++] = three;
    }
    return count;
}

static bool three_is_real(Board *board, const Three *three) {
    for (int i = 0; i < three->count; i++)
        if (judge(board, three->points[i]) == REASON_OPEN)
            return true;
    return false;
}

static bool has_double_three(Board *board, const Row rows[DIRECTIONS]) {
    Three threes[DIRECTIONS];
    int untested = find_threes(board, rows, threes);
    int needed = 2;
    while (needed > 0 && untested >= needed)
        needed -= three_is_real(board, &threes[--untested]);
    return needed == 0;
}

static Reason judge_forks(Board *board, Point point, const Row rows[DIRECTIONS]) {
    Reason verdict = REASON_OPEN;
    board_place(board, point, BLACK);
    if (count_fours(board, rows) >= 2)
        verdict = REASON_DOUBLE_FOUR;
    else if (has_double_three(board, rows))
        verdict = REASON_DOUBLE_THREE;
    board_remove(board, point);
    return verdict;
}

static Reason judge(Board *board, Point point) {
    Row rows[DIRECTIONS];
    bool overline = false;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        rows[direction] = row_through(board, point, BLACK, direction);
        if (rows[direction].length == FIVE)
            return REASON_FIVE;
        overline |= rows[direction].length > FIVE;
    }
    return overline ? REASON_OVERLINE : judge_forks(board, point, rows);
}

Reason renju_judge_black(const Board *board, Point point) {
    Board scratch = *board;
    return judge(&scratch, point);
}
