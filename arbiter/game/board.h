/* Points, colours and the stones on a board. A Board is a plain value: copy it freely. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    BOARD_MIN_SIZE = 5,
    BOARD_MAX_SIZE = 26,
    BOARD_MAX_POINTS = BOARD_MAX_SIZE * BOARD_MAX_SIZE,
    BOARD_SYMMETRIES = 8,
};

/* As in the engine protocol: from 0, so 7,7 is h8. It may lie off the board. */
typedef struct {
    int8_t x, y;
} Point;

typedef enum { NO_COLOUR, BLACK, WHITE } Colour;
extern const char *const colour_names[]; /* "none", "black", "white" */

typedef struct {
    int size;
    int stones;
    uint8_t cells[BOARD_MAX_SIZE][BOARD_MAX_SIZE]; /* a Colour, by y and then x */
} Board;

/* Coordinates too large for a Point give one that is off every board. */
Point point_at(int x, int y);
bool point_equals(Point a, Point b);
bool point_is_among(Point point, const Point *points, int count);
/* One of the board's eight rotations and reflections; number 0 changes nothing. */
Point point_transform(Point point, int size, int symmetry);
Colour colour_opposite(Colour colour);

void board_init(Board *board, int size);
bool board_contains(const Board *board, Point point);
/* NO_COLOUR for an empty point, and off the board. */
Colour board_at(const Board *board, Point point);
/* On the board, and empty. */
bool board_is_free(const Board *board, Point point);
bool board_is_full(const Board *board);
void board_place(Board *board, Point point, Colour colour);
void board_remove(Board *board, Point point);
Point board_centre(const Board *board);
/* The larger of the point's two distances from the centre. */
int board_distance(const Board *board, Point point);
