/* Unbroken rows of stones, which is all that the rules ever look at. Inline, because every move of
 * every game measures four of them. */
#pragma once

#include "arbiter/game/board.h"

enum { DIRECTIONS = 4, ROW_ENDS = 2, FIVE = 5 };

typedef struct {
    int length;
    Point ends[ROW_ENDS]; /* the points just past it, which may lie off the board */
} Row;

static inline bool row_goes_on(const Board *board, int x, int y, Colour colour) {
    return x >= 0 && x < board->size && y >= 0 && y < board->size && board->cells[y][x] == colour;
}

/* The row that a stone of `colour` on `point` is part of, whether or not it stands there yet. */
static inline Row row_through(const Board *board, Point point, Colour colour, int direction) {
    static const Point strides[DIRECTIONS][ROW_ENDS] = {
        {{1, 0}, {-1, 0}}, {{0, 1}, {0, -1}}, {{1, 1}, {-1, -1}}, {{1, -1}, {-1, 1}}};
    Row row = {.length = 1};
    for (int end = 0; end < ROW_ENDS; end++) {
        Point stride = strides[direction][end];
        int x = point.x + stride.x;
        int y = point.y + stride.y;
        for (; row_goes_on(board, x, y, colour); x += stride.x, y += stride.y)
            row.length++;
        row.ends[end] = (Point){(int8_t)x, (int8_t)y};
    }
    return row;
}
