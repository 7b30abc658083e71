#include "arbiter/game/board.h"

#include <stdlib.h>

const char *const colour_names[] = {"none", "black", "white", NULL};

Point point_at(int x, int y) {
    if (x < INT8_MIN || x > INT8_MAX || y < INT8_MIN || y > INT8_MAX)
        return (Point){INT8_MAX, INT8_MAX};
    return (Point){(int8_t)x, (int8_t)y};
}

bool point_equals(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

bool point_is_among(Point point, const Point *points, int count) {
    for (int i = 0; i < count; i++)
        if (point_equals(points[i], point))
            return true;
    return false;
}

Point point_transform(Point point, int size, int symmetry) {
    enum { MIRROR_X = 1, MIRROR_Y = 2, TRANSPOSE = 4 };
    int x = symmetry & MIRROR_X ? size - 1 - point.x : point.x;
    int y = symmetry & MIRROR_Y ? size - 1 - point.y : point.y;
    return symmetry & TRANSPOSE ? point_at(y, x) : point_at(x, y);
}

Colour colour_opposite(Colour colour) {
    if (colour == NO_COLOUR)
        return NO_COLOUR;
    return colour == BLACK ? WHITE : BLACK;
}

void board_init(Board *board, int size) {
    *board = (Board){.size = size};
}

bool board_contains(const Board *board, Point point) {
    return point.x >= 0 && point.x < board->size && point.y >= 0 && point.y < board->size;
}

Colour board_at(const Board *board, Point point) {
    return board_contains(board, point) ? (Colour)board->cells[point.y][point.x] : NO_COLOUR;
}

bool board_is_free(const Board *board, Point point) {
    return board_contains(board, point) && board->cells[point.y][point.x] == NO_COLOUR;
}

bool board_is_full(const Board *board) {
    return board->stones == board->size * board->size;
}

void board_place(Board *board, Point point, Colour colour) {
    board->cells[point.y][point.x] = (uint8_t)colour;
    board->stones++;
}

void board_remove(Board *board, Point point) {
    board->cells[point.y][point.x] = NO_COLOUR;
    board->stones--;
}

Point board_centre(const Board *board) {
    return point_at(board->size / 2, board->size / 2);
}

int board_distance(const Board *board, Point point) {
    Point centre = board_centre(board);
    int across = abs(point.x - centre.x);
    int down = abs(point.y - centre.y);
    return across > down ? across : down;
}
