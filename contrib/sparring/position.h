/* A board as the search sees it: what each empty point is worth to each colour, kept up to date as
 * stones come and go. The evaluation is the sum of those worths. It borrows its Shapes. */
#pragma once

#include "shape.h"

enum { DIRECTIONS = 4 };

/* The most that a stone on a point would do, all four lines taken together. */
typedef enum {
    THREAT_NONE,
    THREAT_IDLE_FOUR, /* forces a reply, and builds nothing on another line */
    THREAT_FOUR,
    THREAT_OPEN_FOUR, /* or two fours at once */
    THREAT_FIVE,
    THREAT_COUNT,
} Threat;

/* Arrays of three are indexed by Colour. */
typedef struct {
    Line lines[DIRECTIONS];
    uint8_t shapes[3][DIRECTIONS];
    int16_t worth[3];
    uint8_t threat[3];
} Prospect;

typedef struct {
    Board board;
    Shapes *shapes;
    Prospect prospects[BOARD_MAX_SIZE][BOARD_MAX_SIZE]; /* by y and then x */
    int worth[3];                                       /* summed over the empty points */
    int threats[3][THREAT_COUNT];                       /* how many empty points hold each */
} Position;

void position_init(Position *position, Shapes *shapes, const Board *board);
void position_place(Position *position, Point point, Colour colour);
void position_remove(Position *position, Point point);

/* How good things look for the colour that is to move. */
int position_evaluate(const Position *position, Colour colour);
bool position_is_foul(const Position *position, Point point, Colour colour);
/* Whether `colour` would still win on `target` after an opposing stone on `reply`. */
bool position_wins_despite(const Position *position, Point target, Colour colour, Point reply);
