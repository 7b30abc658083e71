#include "arbiter/game/fifths.h"

static bool keeps_position(const Board *board, int symmetry) {
    for (int i = 0; i < board->size * board->size; i++) {
        Point point = point_at(i % board->size, i / board->size);
        Point image = point_transform(point, board->size, symmetry);
        if (board_at(board, point) != board_at(board, image))
            return false;
    }
    return true;
}

bool fifths_repeat(const Board *board, const Point *others, int count, Point point) {
    for (int symmetry = 0; symmetry < BOARD_SYMMETRIES; symmetry++) {
        Point image = point_transform(point, board->size, symmetry);
        if (point_is_among(image, others, count) && keeps_position(board, symmetry))
            return true;
    }
    return false;
}

/* No quarter turn keeps a pair of stones in place, so at most four of the symmetries remain. */
int fifths_guaranteed(int size) {
    enum { STONES = 4, MOST_ALIKE = 4 };
    return (size * size - STONES) / MOST_ALIKE;
}
